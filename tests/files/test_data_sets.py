"""Classes, many columns and one column, as a course's tables have them."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.preprocessing import scale

from game.engine.best import best_plan
from game.engine.errors import BadInput
from game.engine.town import Town
from game.files.load import load
from game.files.readers.options import ReadOptions
from game.files.town_file import decode_town, encode_town
from game.rules.town_editor import Draft
from tests.files.helpers import pasted, positions, question, read, workbook


def wine_csv():
    wine = load_wine()
    rows = np.column_stack([wine.data, wine.target]).tolist()
    return "\n".join(",".join(map(str, row)) for row in [[*wine.feature_names, "target"], *rows])


def index_of_the_best(town):
    plan = best_plan(town, 3, "inertia").plan
    return town.classes.against(plan.assignment, 3).adjusted_rand_index


@pytest.mark.parametrize("seed", range(40))
def test_the_cross_table_and_its_index_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    count, trucks = rng.choice([1, 2, 3, 8, 200]), int(rng.integers(1, 6))
    classes = rng.integers(rng.integers(1, 14), size=count)
    owners = (classes % trucks if seed % 3 else rng.integers(trucks, size=count)).astype(np.uint8)
    table = Town(np.zeros((count, 2)), classes=classes).classes.against(owners, trucks)
    assert table.adjusted_rand_index == pytest.approx(adjusted_rand_score(classes, owners))
    in_use = table.counts[:, table.counts.any(axis=0)]
    assert in_use.tolist() == contingency_matrix(classes, owners).tolist()


def test_houses_with_no_class_are_left_out():
    town = pasted("x,y,class|0,0,b|1,0,NA|2,0,a|3,0,|4,0,a").level.town
    table = town.classes.against(np.array([0, 0, 1, 0, 1], np.uint8), 2)
    assert (table.classes, table.counts.tolist()) == (("a", "b"), [[0, 2], [1, 0]])
    assert (table.unclassed, table.adjusted_rand_index) == (2, 1)


def test_all_columns_of_the_wine_data(tmp_path):
    loaded = read(tmp_path, wine_csv(), all_columns=True)
    town, peer = loaded.level.town, PCA(2)
    assert town.houses == pytest.approx(peer.fit_transform(scale(load_wine().data)))
    assert town.components.shares == pytest.approx(peer.explained_variance_ratio_)
    assert "13 columns are standardised" in loaded.summary and "keep 55%" in loaded.summary
    assert round(index_of_the_best(town), 3) == 0.895
    first_two = read(tmp_path, wine_csv(), x="1", y="2", standardize=True).level.town
    assert round(index_of_the_best(first_two), 2) == 0.44
    thirteen = KMeans(3, n_init=10, random_state=0).fit_predict(scale(load_wine().data))
    assert round(adjusted_rand_score(load_wine().target, thirteen), 3) == 0.897


def test_all_columns_skip_gaps_and_bear_constants_and_extremes():
    loaded = pasted("id,a,b,c|7,1e300,5,1|8,-1e300,5,2|9,0,5,|3,0,5,4", all_columns=True)
    assert [tuple(row) for row in loaded.skipped] == [(4, "c is blank")]
    assert loaded.level.town.components.columns == ("a", "b", "c")
    assert loaded.level.town.components.kept == pytest.approx(1)
    for text, why in (("a,b|1,1|1,1", "same numbers"), ("name,a|A,4|B,2", "not 1")):
        with pytest.raises(BadInput, match=why):
            pasted(text, all_columns=True)


def test_the_pairs_of_a_data_set_can_be_stepped_through():
    loaded = load("penguins")
    preview = loaded.preview
    assert (len(loaded.level.town), len(loaded.skipped), len(preview.pairs)) == (342, 2, 6)
    for pair in [*preview.pairs, None]:
        town = load("penguins", preview.plotting(pair, ReadOptions())).level.town
        assert town.classes.names == ("Adelie", "Chinstrap", "Gentoo")
        assert town.axes == (
            tuple(preview.labels[c] for c in pair) if pair else town.components.axes
        )
    assert "year" not in town.components.columns


def test_iris_is_scikit_learns_and_keeps_its_classes_in_a_town_file():
    level, iris = load("iris").level, load_iris()
    assert level.town.houses.tolist() == iris.data[:, 2:].tolist()
    again = decode_town(encode_town(level), "iris.json").town.standardized
    assert again.classes.codes.tolist() == iris.target.tolist()
    assert load("iris", ReadOptions(label="")).level.town.classes is None


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("5.1,3.5,a|4.9,3,a|7,3.2,b|6.4,3.2,b", ("a", "b")),
        ("p,q,target|5,3,0|4,3,0|7,2,1|6,1,1", ("0", "1")),
        ("x,y,label|5,3,10|4,3,10|7,2,9|6,1,9", ("9", "10")),
        ("sales,target|5,3|4,3|7,2|6,2", None),
        ("x,y,target|5,3,1|4,3,2|7,2,3|6,1,4", None),
        ("lat,lon,kind|5,3,inn|4,3,inn|7,2,bar|6,1,bar", None),
        ("p,q,sex,town|5,3,f,A|4,3,f,B|7,2,m,A|6,1,m,B", None),
    ],
)
def test_which_column_is_the_class(text, classes):
    town = pasted(text).level.town
    assert (town.classes and town.classes.names) == classes
    assert not town.is_street


@pytest.mark.parametrize(
    "text",
    [
        "0|2.5|4|10",
        "age|0|2.5|4|10",
        "age|0|2,5|4|10",
        "My pupils||age|0|2.5|4|10|",
        "name,age|Ann Lee,0|Bo,2.5|Cy,4|Di,10",
        "name;age|Ann Lee;0|Bo;2,5|Cy;4|Di;10",
        "name\tage|Ann Lee\t0|Bo\t2.5|Cy\t4|Di\t10",
        ",age|0,0|1,2.5|2,4|3,10",
        "id,x|1,0|2,2.5|3,4|4,10",
        "Ann,0|Bo,2.5|Cy,4|Di,10",
    ],
)
def test_one_column_of_numbers_is_a_street(text):
    loaded = pasted(text)
    assert positions(loaded) == [[0, 0], [2.5, 0], [4, 0], [10, 0]]
    assert loaded.level.town.is_street and "as one street" in loaded.summary


def test_a_street_can_be_asked_for_or_come_from_a_sheet(tmp_path):
    assert positions(pasted("a,b|1,5|3,6", x="b", y="")) == [[5, 0], [6, 0]]
    assert positions(pasted("1|2|3")) == [[1, 0], [2, 0], [3, 0]]
    assert positions(read(tmp_path, workbook([["age"], [3], [8]]))) == [[3, 0], [8, 0]]


@pytest.mark.parametrize("text", ["lat,name|48.1,A|48.2,B", "a,b|1,x|5,y|3,z|9,4|2,w"])
def test_half_a_position_is_no_street(text):
    with pytest.raises(BadInput, match="No two columns"):
        pasted(text)


def test_many_columns_are_a_question_that_offers_them_all():
    asked = question("a,b,c,species|4,2,3,u|2,5,1,u|7,1,1,v|3,3,9,v")
    assert "--all-columns" in asked.flags
    assert (asked.preview.pairs, asked.preview.roles) == ([(0, 1), (0, 2), (1, 2)], {"class": 3})


def test_what_may_be_a_slip_in_the_table_gets_a_remark():
    loaded = pasted("a,b,c,class|5,3 cm,1,Iris|2,4 cm,7,iris|4,9 cm,2,rose", all_columns=True)
    assert loaded.remarks == [
        "Left out 'b': '3 cm' is not a number.",
        "'Iris' and 'iris' are counted as two classes. If they are one, spell them alike.",
    ]


def test_the_editor_keeps_each_houses_class():
    draft = Draft.of(pasted("x,y,class|0,0,b|1,0,a|2,5,c").level)
    draft = draft.erase_houses(np.array([1])).add_houses(np.array([[9.0, 9.0]]), 1)
    saved = decode_town(encode_town(draft.level()), "town.json")
    assert saved.town.classes.labels(slice(None)) == ["b", "c", ""]
