import re
from html.parser import HTMLParser

from referee.formats.report.chart import HEIGHT, Scale, scales, shapes
from referee.ledger.stats import Holding, stacks
from tests.books.nights import night
from tests.helpers import needs_posix, run


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.attributes, self.words = [], [], []
        self.feed(run("report", "-o", "-").stdout)
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.words += data.split()


def test_results_payments_chart_and_pots(four):
    four("deal holdem; totals Ann 10 Bob 10; board 2c 7d 9h Js 3s; show Ann As Ad; show Bob Ks Kd")
    four("deal holdem; totals Cy 50 Dee 50; win Cy\nvoid 2\nfix 1 show Bob Jc Jd\nclose")
    run("players", "rename", "Bob", "Rob")
    run("players", "handle", "Rob", "paypal", "rob")
    page = Page()
    assert "1 Rob in $100 · out $110 +$10" in page.text
    assert "Ann pays Rob $10" in page.text
    assert "Rob takes $20 three jacks J♣ J♦" in page.text
    assert "Hand 2" not in page.text
    assert [value for name, value in page.attributes if name in ("href", "src")] == ["https://paypal.me/rob/10.00"]
    assert page.tags.count("polyline") == 8


def test_names_stay_text_on_a_night_without_hands(db):
    name = "<script>x</script>'{{7*7}}&amp"
    night(db, "2026-01-02", {name: 5, "Bob": -5}, before="night <img src=x onerror=y>")
    page = Page()
    assert f"Bob pays {name} $5" in page.text
    assert "<img src=x onerror=y>" in page.text
    assert not {"script", "img", "link"} & set(page.tags)


def test_a_night_in_mid_hand(four):
    four("deal holdem")
    assert "a game is in progress" in Page().text


@needs_posix
def test_it_never_overwrites_the_ledger(db, tmp_path):
    night(db, "2026-01-02", {"Ann": 5, "Bob": -5})
    stored = db.read_bytes()
    (tmp_path / "link.html").symlink_to(db)
    (tmp_path / "copy.db").write_bytes(stored)
    for name in (db.name, f"{db.name}-wal", "link.html", "copy.db"):
        assert "is a ledger" in run("report", "-o", tmp_path / name, code=1).stderr
    run("report", cwd=tmp_path)
    assert (tmp_path / "night-1.html").read_text().startswith("<!doctype html>")
    assert db.read_bytes() == stored


def test_the_stacks_are_taken_between_hands(four):
    four("deal holdem\nr10\nbuyin Ann 50\nf f f\ncashout Cy")
    moments = stacks(four.ledger, 1)
    assert [moment["Cy"] for moment in moments] == [(100_00, 100_00), (103_00, 100_00)]
    assert moments[-1]["Ann"] == (149_00, 150_00)


def test_the_charts_share_a_scale_that_the_widest_swing_fills():
    found = scales({"Ann": [Holding(200, 200), Holding(260, 200)], "Bob": [Holding(50, 50), Holding(30, 50)]})
    assert found == {"Ann": (200, 260), "Bob": (10, 70)}


def test_a_board_is_drawn_as_it_lay(four):
    def rows():
        board = run("report", "-o", "-").stdout.partition('<p class="board">')[2].partition("</p>")[0]
        return [re.findall(r'class="card\b[^"]*">([^<]*)', row) for row in board.strip().split("\n")]

    four("deal 213; totals Ann 10 Bob 10; board 2c 7d 9h Js 3s Kd; show Ann As Ad 4c 5c 6c; show Bob Ks Qd Qh 8c 8d")
    assert rows() == [["2♣", "7♦", ""], ["9♥", "", ""], ["J♠", "3♠", "K♦"]]
    four("void 1\ndeal iron-cross; rest check; board Ah; b2; rest fold")
    assert rows() == [["", "A♥", ""], ["", "", ""], ["", "", ""]]


def test_a_long_night_keeps_its_peak():
    course = [Holding(100 if at == 777 else 10 + at % 3, 20) for at in range(5000)]
    heights = [float(point.split(",")[1]) for point in shapes(course, Scale(0, 100)).stack.split()]
    assert len(heights) < 200
    assert (min(heights), max(heights)) == (0, HEIGHT * 0.9)


def test_a_night_says_what_each_expense_was_for(db):
    night(db, "2026-01-02", {"Ann": 5, "Bob": -5}, after="expense Ann 8 <b>wings; expense Bob 3 ice; strike 4; close")
    page = run("report", "-o", "-").stdout
    assert "&lt;b&gt;wings" in page
    assert ">ice<" not in page


def test_the_season(db):
    night(db, "2026-01-02", {"<i>Ann": 20, "Bob": -20}, before="house currency CHF")
    night(db, "2026-01-09", {"<i>Ann": 5, "Bob": -5}, before="house currency CHF")
    run("players", "handle", "<i>Ann", "paypal", "ann")
    page = run("report", "--all", "-o", "-").stdout
    assert all(text in page for text in ("+CHF25", "Longest winning streak", "https://paypal.me/ann/25.00CHF"))
    assert "<i>Ann" not in page
    assert "+CHF25" not in run("report", "--since", "2026-01-05", "-o", "-").stdout
    assert "no night to count" in run("report", "--until", "2020-01-01", code=1).stderr
