import re
import shutil
import subprocess

import pytest

from imbench.report.document import Number, Table
from imbench.report.formats import tex_table
from imbench.report.formats.tex_text import escape
from imbench.report.writing import write_run_report
from imbench.results.figures import FigureRequest
from tests.report.runs import dataset, experiment, invoke, method, report, write_run

SAMPLERS = ["none", "smote", "adasyn", "borderline_smote", "kmeans_smote", "svm_smote", "smote_enn", "smote_tomek"]
SAMPLERS += ["rus", "ros", "instance_hardness", 'Ours "v2" ą']
CLASSES = ["[journal]{IEEEtran}", "{elsarticle}", "[preprint,12pt]{elsarticle}", "[5p,times]{elsarticle}"]


def has_class(name):
    return shutil.which("kpsewhich") and subprocess.run(["kpsewhich", f"{name}.cls"], capture_output=True).stdout


needs_classes = pytest.mark.skipif(not has_class("IEEEtran"), reason="needs LaTeX with the publishers' classes")


def compiled(folder, kind, body):
    source = rf"\documentclass{kind}\usepackage{{array,booktabs,graphicx}}\begin{{document}}A.{body}\end{{document}}"
    (folder / "paper.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "paper.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, re.findall(r"(?m)^!.*\n.*", result.stdout)[:5]
    return result.stdout


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    """A dozen samplers on 25 data sets, exported as a file per table."""
    folder = tmp_path_factory.mktemp("paper")
    sets = [dataset(f"winequality-red-8_vs_6-{i}", rows=40, repeats=1, collection="keel") for i in range(25)]
    methods = [method(name, uses=[name], definition={"sampler": {"use": name, "ratio": 1.0}}) for name in SAMPLERS]
    store = write_run(folder / "run", experiment(sets, methods, metrics=["auc"], control="none"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("imbench.report.figures.gallery.plans", lambda scores: [])
        report(store, "to", "latex", "--output", f"{folder}/tables/")
    return folder


def test_a_dozen_methods_are_one_wide_table_with_a_caption_a_label_and_sources(paper):
    source = (paper / "tables/trial-auc.tex").read_text(encoding="utf-8")
    for_two_columns = source.split("\n\\else")[0]
    assert for_two_columns.count(r"\begin{table*}") == 1
    assert re.search(
        r"\\caption\{AUC of 12 methods on 25 data sets~\\cite\{alcala2011keel}.*\\label\{tab:trial-auc}", source
    )
    assert [line.count("&") for line in for_two_columns.splitlines() if line.startswith("wine")] == [12] * 25


def test_no_file_scales_or_pins_a_float_and_all_that_is_cited_is_in_the_bib_file(paper):
    source = "".join(path.read_text(encoding="utf-8") for path in (paper / "tables").glob("*.tex"))
    assert not re.search(r"resizebox|scalebox|\[H]|textquotedbl", source)
    cited = set(",".join(re.findall(r"\\cite\{(.*?)}", source)).split(","))
    known = set(re.findall(r"@\w+\{(.*),", (paper / "tables/references.bib").read_text(encoding="utf-8")))
    assert {"chawla2002smote", "he2008adasyn", "demsar2006statistical"} <= cited <= known


@needs_classes
@pytest.mark.parametrize("kind", CLASSES)
def test_every_file_fits_the_journals_pages(paper, kind):
    body = "".join(rf"\input{{tables/{path.name}}}\clearpage " for path in sorted((paper / "tables").glob("*.tex")))
    assert not re.findall(r"Overfull.*|Float too large.*|multiply.defined", compiled(paper, kind, body))


@needs_classes
def test_no_character_stops_a_paper_that_loads_no_font_package(tmp_path):
    codes = [*range(0x600), *range(0x1E00, 0x1E20), *range(0x2000, 0x2300), 0x4E2D, 0xFEFF, 0x1F600]
    names = ["".join(map(chr, codes[start : start + 16])) for start in range(0, len(codes), 16)]
    table = Table("".join(map(chr, range(0x80, 0x190))), ['"[a]', "*中"], [[name, Number(1)] for name in names])
    compiled(tmp_path, CLASSES[0], tex_table.for_any_page(table, "all"))


def test_letters_that_pdflatex_lacks_are_kept_for_xelatex():
    assert escape("é中") == r"é\ifdefined\Umathchar{中}\else{[U+4E2D]}\fi{}"


@pytest.mark.parametrize("methods", [2, 9, 40])
def test_cutting_a_table_to_the_page_loses_no_number(methods):
    rows = [[f"set{i}", *(Number(1000 * i + j, 0.5, ".1f") for j in range(methods))] for i in range(90)]
    source = tex_table.for_wide_page(Table("T", ["Data set", *map("m{}".format, range(methods))], rows), "t")
    found = re.findall(r"& (\d+)\.0", source)
    assert sorted(map(int, found)) == [1000 * i + j for i in range(90) for j in range(methods)]
    assert source.count(r"\label") == 1 and source.count(r"\caption") > 1


@pytest.mark.parametrize(
    ("name", "pattern"), [("out.tex", r"IfFileExists\{(.*?\.pdf)}"), ("out.md", r"]\((.*\.png)\)")]
)
def test_a_later_run_leaves_the_figures_of_an_exported_document(tmp_path, monkeypatch, name, pattern):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("imbench.report.figures.plan._curves", lambda scores: [])
    store = write_run(tmp_path / "run", experiment(["a"], ["x"], figures=[FigureRequest(kind="bars")]))
    report(store, "--output", name)
    links = re.findall(pattern, (tmp_path / name).read_text(encoding="utf-8"))
    links += re.findall(r"IfFileExists\{(.*?\.pdf)}", report(store, "to", "latex"))
    write_run_report(write_run(tmp_path / "run", experiment(["b"], ["x"])))
    assert not list((tmp_path / "run/figures").iterdir())
    assert len(links) == 2 and all((tmp_path / link).is_file() for link in links)


def test_an_edited_table_is_kept_and_the_user_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr("imbench.report.figures.gallery.plans", lambda scores: [])
    store = write_run(tmp_path / "run")
    report(store, "--output", tmp_path / "tables.tex")
    (edited := tmp_path / "tables-files/trial-auc.tex").write_text("mine")
    assert "The new one is trial-auc-2.tex" in invoke(store.folder, "--output", tmp_path / "tables.tex").stderr
    assert edited.read_text() == "mine"


@pytest.mark.parametrize("kind", ["text", "markdown", "latex", "html"])
def test_digits_and_no_std_change_the_scores_and_not_the_ranks(tmp_path, monkeypatch, kind):
    monkeypatch.setattr("imbench.report.figures.gallery.plans", lambda scores: [])
    store = write_run(tmp_path, experiment(metrics=["auc"]))
    mean = float(report(store, "to", "csv").splitlines()[1].split(",")[3])
    results = report(store, "to", kind, "--digits", 5, "--no-std")
    assert f"{mean:.5f}" in results and re.search(r"3\.00\b", results)
    assert not re.search(r"±|\\pm|standard deviation", results)


def test_digits_reach_the_intervals_and_are_refused_for_csv(tmp_path):
    store = write_run(tmp_path, experiment(["a"]))
    assert re.search(r"[-+]0\.\d{5} to [-+]0\.\d{5} ", report(store, "--digits", 5))
    assert "full precision" in invoke(store.folder, "to", "csv", "--digits", 2).stderr


def test_a_cell_is_marked_where_it_differs_from_the_control(tmp_path):
    trial = experiment(["a", "b"], ["weak", "control", "twin", "strong"], metrics=["auc"], control="control")
    text = report(write_run(tmp_path, trial, skills=[-1, 1, 1, 5]), "to", "markdown")
    row = next(line for line in text.splitlines() if line.startswith("| a "))
    assert [re.sub("[^↑↓]", "", cell) for cell in row.split("|")[2:-1]] == ["↓", "", "", "↑"]


@pytest.mark.parametrize(
    ("methods", "caption", "header"),
    [
        ([method(f"K[k={k}]", sweep_of="K", swept={"k": k}) for k in (1, 3)], "2 settings of K", "k=1 & k=3"),
        ([method(f"{name}+svm", grid=(name, "svm")) for name in ("ros", "rus")], "2 methods with svm", "ros & rus"),
    ],
)
def test_what_all_columns_share_moves_to_the_caption(tmp_path, monkeypatch, methods, caption, header):
    monkeypatch.setattr("imbench.report.figures.gallery.plans", lambda scores: [])
    report(write_run(tmp_path / "run", experiment(methods=methods)), "to", "latex", "--output", tmp_path)
    source = (tmp_path / "trial-auc.tex").read_text(encoding="utf-8")
    assert f"AUC of {caption} on 3 data sets" in source and f"Data set & {header} " in source
