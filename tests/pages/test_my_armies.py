from ..armies import army_file
from ..clients import count_queries, text_of
from ..factories import store


def test_deleting_offers_the_way_back(pages, army):
    answer = text_of(pages.post(f"/armies/{army}/shelve/", {"shelf": "deleted"}, follow=True))
    assert "“Test army” is deleted. Undo" in answer
    assert "Test army" not in pages.text("/armies/")
    assert "Test army" in pages.text("/armies/?shelf=deleted")
    pages.post(f"/armies/{army}/shelve/", {"shelf": "active"})
    assert pages.get(f"/armies/{army}/").status_code == 200


def test_a_form_sent_twice_copies_once(pages, army):
    assert len({pages.post(f"/armies/{army}/duplicate/", {"idempotency_key": "k"}).url for _ in range(2)}) == 1


def test_search_answers_with_the_results_alone(pages, owner, army):
    store(owner, army_file(name="Клён"))
    text = pages.text("/armies/?q=клен", headers={"HX-Request": "true"})
    assert text.startswith("Клён")
    assert "Test army" not in text


def test_the_list_takes_the_same_queries_for_many_armies(pages, owner, army):
    one = count_queries(lambda: pages.get("/armies/"))
    for _ in range(30):
        store(owner)
    assert count_queries(lambda: pages.get("/armies/")) == one
    assert "Older" in pages.text("/armies/")
