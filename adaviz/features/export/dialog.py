"""The one dialog for every export, with a preview of what will be written."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import (
    QFontDatabase,
    QFontInfo,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from adaviz.core.compiled import loader
from adaviz.core.frame import Cursor
from adaviz.drawing.devices import Size
from adaviz.drawing.primitives import pen
from adaviz.drawing.theme import AUTOMATIC, LIGHT, THEMES
from adaviz.features.export.export import Export, parse_size
from adaviz.features.figures.options import FigureOptions, parse_rounds
from adaviz.files.authorship import foreign_notice
from adaviz.language import _, in_context
from adaviz.workspace.controls.dialogs import Dialog, ask_to_replace, ask_to_save, message_box
from adaviz.workspace.controls.form import Form
from adaviz.workspace.controls.widgets import Choice, column, label, row, scrolling
from adaviz.workspace.jobs import ForegroundJob, Job
from adaviz.workspace.preferences import export_folder, remember_export_folder
from adaviz.workspace.trainer import preload_search
from adaviz.workspace.workspace import Workspace

_LOADING_POLL_MS = 100
_SIZES = ("330 × 250", "960 × 600", "1600 × 1000", "1920 × 1080", "1600 × 1200", "1200 × 1200", "3840 × 2160")


class ExportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        # The window's style sheet sets a font, which only another style sheet overrides.
        self.text.setStyleSheet(f'font-family: "{QFontInfo(font).family()}"')
        self.text.setTabChangesFocus(True)
        column(self.text, parent=self)
        for widget in (self, self.text):
            widget.setAccessibleName(_("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.clear()

    def clear(self) -> None:
        self.picture = QPixmap()
        self.text.clear()
        self.text.hide()
        self.update()

    def show_export(self, export: Export) -> None:
        """Raises ValueError if the export has nothing to show."""
        ratio = self.devicePixelRatioF()
        room = self.size() * ratio
        preview = export.preview(Size(room.width(), room.height()))
        if isinstance(preview, str):
            self.text.setPlainText(preview)
            self.text.show()
        else:
            self.picture = QPixmap.fromImage(preview)
            self.picture.setDevicePixelRatio(ratio)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture.isNull():
            return
        size = self.picture.deviceIndependentSize().toSize()
        left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
        with QPainter(self) as painter:
            painter.drawPixmap(left, top, self.picture)
            painter.setPen(pen(LIGHT.muted, opacity=0.4))
            painter.drawRect(left, top, size.width() - 1, size.height() - 1)


class FigureRows:
    """The dialog's controls for the fields of FigureOptions."""

    def __init__(self, form: Form, log_rounds: bool, changed: Callable[[], None]) -> None:
        self.at = QLineEdit(placeholderText=_("such as 1, 5, 50"))
        self.at.textChanged.connect(lambda: changed())
        self.boxes = {
            "log_rounds": QCheckBox(_(in_context("setting", "Rounds"))),
            "log_error": QCheckBox(_("Error")),
            "title": QCheckBox(_("Title")),
            "legend": QCheckBox(_("Legend")),
        }
        for name, box in self.boxes.items():
            box.setChecked(getattr(FigureOptions(log_rounds=log_rounds), name))
            box.toggled.connect(lambda: changed())
        self._offered: Collection[str] = ()
        form.add("at", _("Rounds"), _("The rounds to show. Leave it empty for the usual ones."), self.at)
        for key, title, names in (
            ("log", _("Log axis"), ("log_rounds", "log_error")),
            ("words", _("Include"), ("title", "legend")),
        ):
            pair = QWidget()
            row(*(self.boxes[name] for name in names), None, spacing=12, parent=pair)
            form.add(key, title, "", pair)

    def offer(self, form: Form, names: Collection[str]) -> None:
        """Shows only these fields of FigureOptions."""
        self._offered = names
        for name, box in self.boxes.items():
            box.setVisible(name in names)
        form.show_rows({"at": "at" in names, "log": "log_rounds" in names, "words": "title" in names})

    @property
    def chooses_rounds(self) -> bool:
        return "at" in self._offered and bool(self.at.text().strip())

    def options(self) -> FigureOptions:
        """Raises ValueError if the rounds are not numbers."""
        ticked = {name: box.isChecked() for name, box in self.boxes.items() if name in self._offered}
        return FigureOptions(at=parse_rounds(self.at.text()) if self.chooses_rounds else (), **ticked)


def copy_picture(workspace: Workspace, export: Export) -> None:
    QGuiApplication.clipboard().setImage(export.image())
    workspace.say(_("Copied the picture. Paste it into a slide or a document."))


class ExportDialog(Dialog):
    """Exports the display as it was when the dialog opened. `source` is the file the data came from."""

    def __init__(
        self, workspace: Workspace, parent: QWidget, kind: type[Export], source: Path | None
    ) -> None:
        super().__init__(_("Export: {kind}", kind=_(kind.title)), parent)
        self._workspace, self._kind, self._source, self._display = workspace, kind, source, workspace.display
        self._job: ForegroundJob | None = None
        self._preparing = Job(self)  # cross-validates for the preview
        self._preparing.advanced.connect(self._show_progress)
        self.finished.connect(self._preparing.cancel)
        self._prepared_view: str | None = None
        self._loading = preload_search(workspace.scenes if kind.shows_scenes else ())
        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self._refresh)
        self._form = self._controls()
        self._lay_out()
        self._choose_subject()

    def request(self) -> Export:
        """The export that the controls describe. Raises ValueError if the size or the rounds cannot be read."""
        size = None
        if "size" in self._applicable_options():
            size = parse_size(self.size_field.currentText())
        export = self._kind(
            self.subject.currentData(),
            self._display,
            size=size,
            theme=THEMES.get(self.theme.currentData(), AUTOMATIC),
            options=self.figure.options(),
            scenes=self._workspace.scenes,
        )
        if export.view.spans_rounds or export.options.at or self.round.value() != self._display.cursor.t:
            return export.at(Cursor(self.round.value()))
        return export  # at the phase that is on show

    def export_to(self, path: Path) -> None:
        """Asks before it replaces a file, but only once it is known that the file may be replaced at all."""
        try:
            endangered = self.request().endangered(path, self._source)
        except (ValueError, OSError) as error:
            self.problem.setText(str(error))
            return
        if endangered:
            self._warn_of_loss(path, endangered)
        elif path.exists():
            ask_to_replace(self, path, partial(self._start, path), self._ask_where)
        else:
            self._start(path)

    def reject(self) -> None:
        if self._job:
            self._job.cancel()
            self._workspace.say(_("The export was cancelled. No file was written."))
        super().reject()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw.start()

    def _applicable_options(self) -> set[str]:
        return self._kind.applicable_options(self.subject.currentData(), self.format.currentData())

    def _controls(self) -> Form:
        kind, run, form = self._kind, self._display.run, Form(self._display.theme)
        self.subject = Choice(lambda _key: self._choose_subject())
        offered = {key: view for key, view in kind.views.items() if view.applies(run)}
        first = self._workspace.project().chart.page
        opened = offered.get(first or "")
        if not (opened and opened.is_chart) or (opened.evaluates and not self._display.answer.evaluation):
            first = next(iter(offered))
        self.subject.offer([(key, _(view.title), "") for key, view in offered.items()], first)
        self.format = Choice(lambda _suffix: self._redraw.start())
        formats = [(suffix, each.name, "") for suffix, each in kind.formats.items()]
        self.format.offer(formats, next(iter(kind.formats)))
        self.round = QSpinBox()
        self.round.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.round.valueChanged.connect(lambda: self._redraw.start())
        self.size_field = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.size_field.addItems(_SIZES)
        self._usual_size = self.size_field.currentText()
        self.size_field.editTextChanged.connect(lambda: self._redraw.start())
        self.theme = Choice(lambda _name: self._redraw.start())
        form.setVerticalSpacing(self._display.theme.px(0.6))
        form.add("subject", _("Show"), "", self.subject)
        form.add("round", _("Round"), "", self.round)
        self.figure = FigureRows(form, self._display.log_rounds, self._redraw.start)
        form.add("format", _("Format"), "", self.format)
        form.add(
            "size", _("Size"), _("Width and height in pixels. Choose one, or type your own."), self.size_field
        )
        form.add("theme", _("Colours"), "", self.theme)
        return form

    def _lay_out(self) -> None:
        px = self._display.theme.px
        self.hint, self.problem = label(role="hint", wrap=True), label(role="problem", wrap=True)
        self.preview = ExportPreview()
        self.preview.setMinimumSize(px(24), px(15))
        self._settings = QWidget()
        column(self._form, self.hint, self.problem, None, spacing=px(0.8), parent=self._settings)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(_("Progress"))
        self.progress.setFixedSize(px(20), px(0.6))
        self.progress.hide()
        self.copy = _push(_("Copy"), partial(self._if_valid, self._copy))
        self.cancel = _push(_("Cancel"), self.reject)
        self.save = _push(_("Save…"), partial(self._if_valid, self._ask_where))
        self.save.setDefault(True)
        buttons = row(self.progress, None, self.cancel, self.copy, self.save, spacing=px(0.6))
        side = scrolling(self._settings)
        side.setFixedWidth(px(22))
        body = row(side, self.preview, spacing=px(1.2))
        column(body, buttons, spacing=px(1), parent=self).setContentsMargins(*[px(1.2)] * 4)
        self.copy.setVisible(self._kind.can_be_copied)
        self.resize_to_fit(px(78), px(39.5))

    def _choose_subject(self) -> None:
        kind, key, display = self._kind, self.subject.currentData(), self._display
        view, last = kind.views[key], kind.last_round(display)
        with QSignalBlocker(self.round):
            self.round.setRange(min(view.first_round, last), last)
            if view.spans_rounds:
                self.round.setValue(kind.usual_last_round(key, display))
            else:
                self.round.setValue(display.cursor.t)
        title = _("Up to round") if view.spans_rounds else _("Round")
        self._form.labelForField(self.round).setProperty("text", title)
        self.round.setAccessibleName(title)
        self._show_rows()
        size = kind.usual_size(key, display)
        if size and self.size_field.currentText() == self._usual_size:  # a size of the user's own stays
            self._usual_size = "{} × {}".format(*size)
            self.size_field.setCurrentText(self._usual_size)
        self._redraw.start()

    def _show_rows(self) -> None:
        themes = [("light", _("Light"), ""), ("dark", _("Dark"), "")]
        if self.format.currentData() == ".html":
            themes.insert(0, ("automatic", _("As the reader's device"), ""))
        if len(themes) != self.theme.count():
            self.theme.offer(themes, "dark" if self.theme.currentData() == "dark" else themes[0][0])
        options = self._applicable_options()
        rows = {name: name in options for name in ("round", "size", "theme")}
        rows["subject"] = self._kind.has_choice_of_view(self.format.currentData())
        rows["format"] = len(self._kind.formats) > 1
        self._form.show_rows(rows)
        self.figure.offer(self._form, options)

    def _refresh(self) -> None:
        suffix = self.format.currentData()
        self.hint.setText(_(self._kind.formats[suffix].hint))
        self._show_rows()
        self.problem.clear()
        self.round.setEnabled(not self.figure.chooses_rounds)
        try:
            export = self.request()
            export.check(suffix)
            self._require_search()
            self._prepare(export)
            if not self._preparing.busy:
                self.preview.show_export(export)
        except ValueError as error:
            self.problem.setText(str(error))
        except MemoryError:
            self.problem.setText(_("There is not enough memory."))
        is_ready = not (self.problem.text() or self._preparing.busy)
        if not is_ready:
            self.preview.clear()
        for each in (self.copy, self.save):
            each.setEnabled(is_ready and self._job is None)

    def _prepare(self, export: Export) -> None:
        """Starts whatever cross-validation this view needs. Choosing another, or Cancel, stops it."""
        if export.key != self._prepared_view:
            self._prepared_view = export.key
            self.progress.setValue(0)
            self._preparing.start(export.prepared, self._show_prepared, self._show_prepared)
        if self._preparing.busy:
            self.hint.setText(_("Evaluating…"))
        self.progress.setVisible(self._preparing.busy or self._job is not None)

    def _show_prepared(self, _outcome: object) -> None:
        """The preview says what went wrong, if anything did."""
        if self.progress.isVisibleTo(self):
            self.progress.hide()
            self._redraw.start()

    def _require_search(self) -> None:
        """Scenes are trained on the window's thread, which must not wait for the compiled search."""
        if self._loading and self._loading.is_alive():
            QTimer.singleShot(_LOADING_POLL_MS, self, self._redraw.start)
            if loader.compiling.is_set():
                raise ValueError(loader.compiling_notice())
            raise ValueError(_("Loading the search for trees…"))

    def _if_valid(self, action: Callable[[], None]) -> None:
        """Enter can arrive before the preview has caught up with the typing."""
        self._refresh()
        if self.save.isEnabled():
            action()

    def _copy(self) -> None:
        copy_picture(self._workspace, self.request())
        self.accept()

    def _ask_where(self) -> None:
        suffix = self.format.currentData()
        data_name = self._display.document.recipe.preset or "adaboost"
        if self._source:
            data_name = self._source.stem
        proposed = export_folder() / f"{self.request().file_stem(data_name)}{suffix}"
        kinds = f"{self._kind.formats[suffix].name} (*{suffix})"
        ask_to_save(self, _("Export"), kinds, self.export_to, proposed, suffix, confirm=False)

    def _warn_of_loss(self, path: Path, endangered: list[Path]) -> None:
        cancel = QMessageBox.StandardButton.Cancel
        box = message_box(_("Export"), foreign_notice(endangered), cancel, self)
        box.setDefaultButton(cancel)
        replace = box.addButton(_("Replace"), QMessageBox.ButtonRole.DestructiveRole)
        replace.clicked.connect(lambda: self._start(path))
        box.open()

    def _start(self, path: Path) -> None:
        export = self.request()
        job = ForegroundJob(self)
        job.advanced.connect(self._show_progress)
        job.stopped.connect(self._show_job)
        job.start(
            partial(export.write, path),
            done=lambda _nothing: self._saved(export.files(path)),
            refused=lambda error: self.problem.setText(str(error)),
        )
        self._show_job(job)
        self.cancel.setFocus()

    def _show_job(self, job: ForegroundJob | None = None) -> None:
        self._job = job
        for control in (self._settings, self.copy, self.save):
            control.setEnabled(job is None)
        self.progress.setValue(0)
        self.progress.setVisible(job is not None)
        self.problem.clear()

    def _show_progress(self, fraction: float) -> None:
        self.progress.setValue(round(fraction * self.progress.maximum()))

    def _saved(self, files: list[Path]) -> None:
        path, *beside = files
        remember_export_folder(path.parent)
        if beside:
            text = _("Saved {path}, and its pictures as {name}.", path=path, name=beside[0].name)
        else:
            text = _("Saved {path}.", path=path)
        self._workspace.say(text)
        self.accept()


def _push(text: str, clicked: Callable[[], None]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: clicked())
    return made
