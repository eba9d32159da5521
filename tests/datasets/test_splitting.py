from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from augment.datasets.splitting import choose_test_pages, held_out_sizes, join_pages
from augment.formats.gap import page_of

PAGES = st.lists(
    st.tuples(st.text("fmn", min_size=1, max_size=5), st.booleans()), min_size=1, max_size=14
)


def split(contents, sizes, seed):
    rows = [(f"page {n}", group) for n, groups in enumerate(contents) for group in groups]
    test = choose_test_pages(*zip(*rows, strict=True), sizes, seed)
    return test, Counter(group for page, group in rows if page in test)


@given(PAGES, st.integers(0, 99))
def test_the_split_is_exact_whenever_whole_pages_allow_it(pages, seed):
    wanted = Counter("".join(groups for groups, held_out in pages if held_out))
    _, found = split([groups for groups, _ in pages], {g: wanted[g] for g in "fmn"}, seed)
    assert found == wanted


def test_it_comes_as_near_as_it_can_otherwise():
    assert split(["ffff", "f" * 9, "f" * 9], {"f": 3}, 0)[1] == {"f": 4}


def test_the_seed_decides():
    first, again, other = (split("fmn" * 20, dict.fromkeys("fmn", 4), s)[0] for s in (1, 1, 2))
    assert first == again != other


def test_sizes_leave_a_row_on_each_side():
    groups = ["a"] * 1484 + ["b"] * 2 + ["c"]
    assert held_out_sizes(groups, 0.2) == {"a": 297, "b": 1, "c": 0}
    assert held_out_sizes(groups, 0.99)["b"] == 1


def test_a_page_has_one_name():
    assert page_of("https://example.org/Caf%C3%A9_Noir#Menu") == page_of(
        "http://example.org/Café Noir/"
    )
    pages = join_pages([("p", "1"), ("q", "2"), ("", "3"), ("q", "1"), ("", "4")])
    assert pages[0] == pages[1] == pages[3]
    assert len(set(pages)) == 3
