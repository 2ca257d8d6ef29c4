import pytest

from ..armies import FILES
from ..clients import pdf_pages

pytestmark = pytest.mark.slow


def test_a_typed_list_becomes_a_pdf_marked_as_illegal_with_no_database(run, tmp_path):
    done = run("export", FILES / "cedar-forum-ru.txt", "-o", "out.PDF", "--lang", "en", "--paper", "letter")
    [sheet] = pdf_pages((tmp_path / "out.PDF").read_bytes())
    assert (done.returncode, done.stderr, "Not legal" in sheet, "Кедровый союз" in sheet) == (0, "", True, True)
    assert [file.name for file in tmp_path.iterdir()] == ["out.PDF"]


def test_a_wrong_ending_or_a_doubtful_list_writes_nothing(run, tmp_path):
    (tmp_path / "list.txt").write_text("Core\n20 ashigaru")
    wrong, doubtful = (
        run("export", "list.txt", "-o", "a.doc"),
        run("export", "list.txt", "-o", "a.csv", "--clan", "uchida"),
    )
    assert (wrong.returncode, "pdf, json, csv" in wrong.stderr) == (2, True)
    assert (doubtful.returncode, "Line 2" in doubtful.stderr, (tmp_path / "a.csv").exists()) == (2, True, False)
