"""The best round that some possible pairs can make. Pure."""

# What is wrong with each pair of places in the ranking, the gravest first. No fault is negative.
Faults = dict[tuple[int, int], tuple[int, ...]]


def best_pairs(faults: Faults) -> list[tuple[int, int]]:
    """The full round with the least of the first fault, then of the second, and so on."""
    # Slow to import, and only an organiser pairing a round needs it.
    import networkx

    # Whole numbers keep the matching exact. A fault outweighs the next one, however much of that a round has.
    beyond_any_round = [sum(fault) + 1 for fault in zip(*faults.values(), strict=True)]
    graph = networkx.Graph()
    for (one, other), of_pair in faults.items():
        cost = 0
        for fault, weight in zip(of_pair, beyond_any_round, strict=True):
            cost = cost * weight + fault
        graph.add_edge(one, other, weight=cost)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
