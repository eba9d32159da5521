from augment.grouping import grouped, repeated


def test_groups_keep_the_order_of_keys_and_of_items():
    groups = grouped([("b", 2), ("a", 3), ("b", 1)])
    assert list(groups.items()) == [("b", [2, 1]), ("a", [3])]


def test_each_repeat_comes_with_the_first_of_its_key():
    names = ["Ava", "Noah", "AVA", "Ava"]
    assert list(repeated(names, str.lower)) == [("Ava", "AVA"), ("Ava", "Ava")]
