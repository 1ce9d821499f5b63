import pytest
from django.template.loader import render_to_string

from tracker.views.charts import STYLES, Series, bar_chart, line_chart, plain


def drawn(chart):
    return render_to_string("shared/chart.html", {"chart": chart})


@pytest.mark.parametrize("values", [[], [None], [0], [7, 7], [-3, None, 250], [0.1, 0.2]])
def test_any_line_stays_inside_the_plot(values):
    chart = line_chart("Race", "Round", range(len(values)), [Series("Mei", values)])
    assert all(0 <= float(at) <= 100 for point in chart.lines[0].markers for at in point)
    assert 2 <= len(chart.y_labels) <= 6
    assert len(chart.rows) == len(values)


def test_a_missing_value_breaks_the_line():
    chart = line_chart("Race", "Round", "1234", [Series("Mei", [1, None, 2, 3])])
    assert chart.lines[0].path.count("M") == 2


def test_a_band_widens_the_scale_and_is_tabled():
    chart = line_chart("Rating", "Date", "ab", [Series("Mei", [1500, 1510], [90, 80])], show=plain)
    assert (chart.y_labels[0].text, chart.y_labels[-1].text) == ("1400", "1600")
    assert chart.rows[1] == ["b", "1510 ± 80"]


def test_more_series_than_styles_are_tabled_but_not_drawn():
    chart = line_chart("Race", "Round", "1", [Series(str(n), [n]) for n in range(10)])
    assert (len(chart.lines), len(chart.header)) == (STYLES, 11)


def test_bars_go_either_way_from_zero():
    chart = bar_chart("Net", ("Player", "Net"), [("Mei", 30), ("Tom", -10)])
    assert [(bar.start, bar.width) for bar in chart.bars] == [("25.00", "75.00"), ("0.00", "25.00")]


def test_names_stay_text_and_nothing_is_styled_inline():
    lines = line_chart("Race", "Round", "12", [Series("<b>Al</b>", [1, 2])] * 2, marks=[1])
    for html in (drawn(lines), drawn(bar_chart("Net", "ab", [("<b>Al</b>", 0)]))):
        assert "&lt;b&gt;Al" in html
        assert "<b>Al" not in html
        assert "style=" not in html
