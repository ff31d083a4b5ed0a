"""A spreadsheet is read as a person sees it."""

import io
import zipfile

import pytest

import mazewalk as mw

MAZE = [["S", 0, 0], [1, 1, 0], ["E", 0, 0]]
OTHER = [["S", 0, 0], [0, 0, 0], ["E", 0, 0]]
MERGED = [["S", 0, 0], [1, None, 0], ["E", 0, 0]]  # A2:B2


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return io.BytesIO(file.getvalue())


def xlsx(*sheets, hidden=(), is_merged=False, extra=""):
    def cell(row, col, value):
        kind, inner = {
            None: ("n", ""),
            "#REF!": ("e", "<v>#REF!</v>"),
            "=": ("n", "<f>1+0</f>"),
            0: ("n", "<v>0</v>"),
            1: ("n", "<v>1</v>"),
        }.get(value, ("inlineStr", f"<is><t>{value}</t></is>"))
        return f'<c r="{"ABCDEF"[col]}{row}" t="{kind}">{inner}</c>'

    def sheet(rows):
        lines = (
            f'<row r="{at}">{"".join(cell(at, *it) for it in enumerate(row))}</row>' for at, row in enumerate(rows, 1)
        )
        merges = '<mergeCells><mergeCell ref="A2:B2"/></mergeCells>' * is_merged
        return f"<worksheet><sheetData>{''.join(lines)}{extra}</sheetData>{merges}</worksheet>"

    numbers = range(len(sheets))
    states = ["hidden" if at in hidden else "visible" for at in numbers]
    names = "".join(f'<sheet name="s{at}" sheetId="{at + 1}" state="{states[at]}" r:id="r{at}"/>' for at in numbers)
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="r{at}" Type="{kinds}/worksheet" Target="worksheets/s{at}.xml"/>' for at in numbers
    )
    book = f'<Relationship Id="b" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/worksheets/s{at}.xml": sheet(rows) for at, rows in enumerate(sheets)},
        }
    )


def ods(*sheets, hidden=(), is_merged=False):
    def cell(value):
        number = f'office:value-type="float" office:value="{value}"'
        values, text = {
            None: ("", ""),
            "#REF!": ('office:value-type="string" calcext:value-type="error"', value),
            "=": ('table:formula="of:=1+0"', ""),
            0: (number, ""),
            1: (number + ' table:number-columns-spanned="2"' * is_merged, ""),
        }.get(value, ('office:value-type="string"', value))
        return f"<table:table-cell {values}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="s{at}" table:style-name="{at not in hidden}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for at, rows in enumerate(sheets)
    )
    style = '<style:style style:name="False"><style:table-properties table:display="false"/></style:style>'
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style", "calcext"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{style}{tables}</office:document-content>",
        }
    )


@pytest.mark.parametrize("book", [xlsx, ods])
class TestBothKinds:
    expected = mw.parse("S..\n##.\nE..")

    def test_hidden_and_empty_sheets_are_skipped(self, book):
        assert mw.load(book(OTHER, [], MAZE, OTHER, hidden=[0])) == self.expected
        with pytest.raises(mw.MazeError, match="No visible sheet"):
            mw.load(book(MAZE, [], hidden=[0]))

    def test_a_merged_cell_fills_its_range(self, book):
        assert mw.load(book(MERGED, is_merged=True)) == self.expected

    def test_the_margin_is_not_floor(self, book):
        rows = [[None, None, *(value or None for value in row), None] for row in MAZE]
        rows[2][-2] = 1
        assert mw.load(book([[None] * 6, *rows, [None] * 6]), wall=1) == mw.parse("S..\n##.\nE.#")

    @pytest.mark.parametrize(("value", "words"), [("#REF!", "holds the error '#REF!'"), ("=", "is a formula with no")])
    def test_a_cell_with_no_value_is_named(self, book, value, words):
        with pytest.raises(mw.MazeError, match=f"sheet 's0', cell A4 {words}"):
            mw.load(book([*MAZE, [value] * 3]))


def test_a_stray_far_cell_is_refused_before_it_is_read():
    with pytest.raises(mw.MazeError, match="ZZ1000000"):
        mw.load(xlsx(MAZE, extra='<row r="1000000"><c r="ZZ1000000"><v>1</v></c></row>'))


def test_a_sheet_of_notes_is_passed_over():
    assert mw.load(xlsx([["Read the next sheet"], ["Good luck"]], MAZE)) == mw.load(xlsx(MAZE))
