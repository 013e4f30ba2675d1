"""The formats that are not read: what each is called, and how to get a table out of it."""

from pathlib import Path
from typing import NamedTuple

from adaviz.language import N_, _, sentences

_WITH_PANDAS = N_("Save it as CSV, as with pandas: {code}")
_IN_R = N_("Load it in R, and save its table as CSV: {code}")
_EXPORT = N_("Save or export its table as CSV, and open that.")
_COPY = N_("If it shows a table, copy the cells into a spreadsheet, and save that as CSV.")
_UNPACK = N_("Unpack it, and open the table inside.")
_ARRAYS = N_("Save its table as CSV, or its arrays as X and y in an .npz file.")


class Format(NamedTuple):
    name: str
    suffixes: str
    way_out: str
    code: str = ""


def _pandas(reader: str) -> str:
    return f'pandas.{reader}(FILE).to_csv("table.csv", index=False)'


_FORMATS = (
    Format("Parquet", "parquet parq pq", _WITH_PANDAS, _pandas("read_parquet")),
    Format("Feather/Arrow", "feather arrow ipc", _WITH_PANDAS, _pandas("read_feather")),
    Format("ORC", "orc", _WITH_PANDAS, _pandas("read_orc")),
    Format("Stata", "dta", _WITH_PANDAS, _pandas("read_stata")),
    Format("SAS", "sas7bdat xpt", _WITH_PANDAS, _pandas("read_sas")),
    Format("SPSS", "sav zsav por", _EXPORT),
    Format("R", "rds rda rdata", _IN_R, 'write.csv(TABLE, "table.csv", row.names = FALSE)'),
    Format("HDF5", "h5 hdf5 hdf", _ARRAYS),
    Format("NumPy .npy", "npy", _ARRAYS),
    Format("Python pickle", "pkl pickle joblib", _EXPORT),
    Format("SQLite", "sqlite sqlite3", _EXPORT),
    Format(N_("database"), "db duckdb mdb accdb dbf", _EXPORT),
    Format("JSON", "json jsonl ndjson", _EXPORT),
    Format("XML", "xml", _EXPORT),
    Format("Apple Numbers", "numbers", _EXPORT),
    Format("HTML", "html htm", _COPY),
    Format("PDF", "pdf", _COPY),
    Format("Word", "docx doc", _COPY),
    Format("PowerPoint", "pptx ppt", _COPY),
    Format("OpenDocument Text", "odt", _COPY),
    Format("RTF", "rtf", _COPY),
    Format(N_("image"), "png jpg jpeg gif bmp tif tiff webp heic svg", _COPY),
    Format("ZIP", "zip", _UNPACK),
    Format(N_("archive"), "7z rar tar tgz bz2 xz zst", _UNPACK),
)


def refusal_by_suffix(path: Path) -> str:
    """What to say of this file if it turns out to be no table. Empty where its name tells nothing."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")
    for kind in _FORMATS:
        if suffix in kind.suffixes.split():
            problem = _("adaviz does not read {format} files.", format=_(kind.name))
            return sentences(problem, _(kind.way_out, code=kind.code))
    return ""
