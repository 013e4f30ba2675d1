"""ARFF, libsvm and Orange files are read as they declare."""

import pytest

from adaviz.files.tables import TableError, read_matching, read_table

ARFF = r"""@relation r
@attribute zone {NA,EU}
@attribute 'driver\'s age' numeric % years
@attribute grade {1,01,'25%'}
@attribute reply {'don\'t, no',yes,Yes}
@data
"""


def test_arff_grammar():
    rows = [
        "NA,20,1,'don\\'t, no'",
        "EU ? 01 yes % checked",
        "NA,\t30,'25%',\"Yes\", {2}",
        "{1 40, 3 yes},{0.5}",
    ]
    reading = read_table(ARFF + "\n".join([*rows, "EU,1,1,yes,{0}"]))
    dataset = reading.dataset
    assert dataset.features == ("zone=EU", "zone=NA", "driver's age", "grade=01", "grade=1", "grade=25%")
    assert dataset.points.tolist() == [
        [0, 1, 20, 0, 1, 0],
        [1, 0, 30, 1, 0, 0],
        [0, 1, 30, 0, 0, 1],
        [0, 1, 40, 0, 1, 0],
    ]
    assert [dataset.classes[index] for index in dataset.targets] == ["don't, no", "yes", "Yes", "yes"]
    assert dataset.weights.tolist() == [1, 1, 2, 0.5]
    assert reading.highlights[-1] == "Left out line 11, of weight 0."
    assert read_matching(ARFF + rows[2], reading.schema, need_labels=True).points.tolist() == [
        [0, 1, 30, 0, 0, 1]
    ]


@pytest.mark.parametrize(("kind", "classes"), [("numeric", ()), ("{0,1}", (0, 1))])
def test_arff_types_decide_and_a_mostly_empty_attribute_stays(kind, classes):
    text = f"@relation r\n@attribute a {{u,v}}\n@attribute b real\n@attribute c {kind}\n@data\nu,?,0\nv,?,1\nu,3,1"
    dataset = read_table(text).dataset
    assert (dataset.features, dataset.classes) == (("a=u", "a=v", "b"), classes)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("US,1,1,yes", "Line 7, column “zone” has “US”, but the file declares only “NA” and “EU”"),
        ("EU,inf,1,yes", "“inf”, which is not a finite number"),
        ("EU,1,1,'yes", "Line 7 has a quotation mark that is never closed"),
        ("EU,1,1,yes,{-1}", "Line 7 has the weight “-1”"),
        ("{9 1}", "“9” where sparse ARFF needs an index"),
    ],
)
def test_arff_faults_are_named(row, message):
    with pytest.raises(TableError, match=message):
        read_table(f"{ARFF}{row}\nNA,2,01,Yes")


def test_libsvm_may_start_with_a_row_of_zeros():
    dataset = read_table("1\n-1 2:0.5\n1 1:3").dataset
    assert (dataset.points.tolist(), dataset.classes) == ([[0, 0], [0, 0.5], [3, 0]], (-1, 1))


def test_orange_types_and_roles():
    text = "kind\tlegs\tmass\tnote\nd\td\tcontinuous\tc\nclass\t\t\tmeta\nant\t6\t1.5\t1\ncat\t4\t?\t2\ncat\t4\t2.5\t3"
    dataset = read_table(text).dataset
    assert (dataset.features, dataset.classes) == (("legs=4", "legs=6", "mass"), ("ant", "cat"))
    assert dataset.points[:, 2].tolist() == [1.5, 2, 2.5]


def test_one_letter_codes_are_not_taken_for_orange():
    assert len(read_table("d,c\nd,c\nc,m\nd,m\nc,c").dataset) == 5


KEEL = """@relation r
@attribute kind{u, v}
@attribute width real[0.5,4.0]
@attribute spare integer [1, 40]
@attribute mass INTEGER[1,9]
{roles}
@data
u, 0.5, 7, 1
v, <null>, 3, 2
v, 1.5, 9, 4
"""


@pytest.mark.parametrize(
    ("roles", "label", "features"),
    [
        ("@inputs width, mass\n@outputs kind", "kind", ("width", "mass")),
        ("@input Width\n@output kind", "kind", ("width",)),
        ("@inputs width, spare, mass", "kind", ("width", "spare", "mass")),
        ("@outputs kind, mass", "mass", ("width", "spare")),
    ],
)
def test_keel_inputs_and_outputs(roles, label, features):
    dataset = read_table(KEEL.replace("{roles}", roles)).dataset
    assert (dataset.target_name, dataset.features) == (label, features)
    assert dataset.points[:, 0].tolist() == [0.5, 1, 1.5]


def test_keel_names_an_undeclared_output():
    with pytest.raises(TableError, match="Line 6 names “colour”"):
        read_table(KEEL.replace("{roles}", "@outputs colour"))


@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("y\ta\tb\nno yes\t1 2 3\tdry very\\ wet\nclass\t\t", ("a=1", "a=2", "a=3", "b=dry", "b=very wet")),
        ("y\ta\tb\n\t\t\nclass\t\tmeta", ("a",)),
        ("y\ta\tb\n\nc\ti", ("b=dry", "b=very wet")),
        ("y\ta\tb\nd\tc\tstring\nclass\t\t", ("a",)),
        ("y\ta\tb\nd\tc\td\nclass\t\tclass ignore", ("a",)),
        ("Plants\n\ny\ta\tb\n\nd\tc\td\n\nclass\t\tmeta", ("a",)),
        ("Plants\t\t\ncD#y\tC#a\tmS#b", ("a",)),
        ("cD#y\tC#a\tmS#b", ("a",)),
        ("c#y\tD#a\ti#b", ("a=1", "a=2", "a=3")),
    ],
)
def test_orange_headers(header, features):
    dataset = read_table(f"{header}\nno\t1\tdry\nyes\t2\tvery wet\nyes\t3\tdry").dataset
    assert (dataset.target_name, dataset.classes, len(dataset)) == ("y", ("no", "yes"), 3)
    assert dataset.features == features


def test_words_with_spaces_and_names_with_a_hash_are_not_taken_for_orange():
    assert len(read_table("city,label\nNew York,very good\n,\nRome,bad\nRome,very good").dataset) == 3
    assert read_table("C#,item#2,label\n1,2,u\n2,1,v").dataset.features == ("C#", "item#2")


def test_orange_types_with_no_roles():
    dataset = read_table("a\tb\nd\tno yes\n\t\n1\tno\n2\tyes").dataset
    assert (dataset.features, dataset.classes) == (("a=1", "a=2"), ("no", "yes"))
