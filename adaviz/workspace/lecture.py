"""A lecture as the workspace holds it: its scenes, and what else goes into its file."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace

import numpy as np

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, WorkIdentity
from adaviz.core.project import Project, Scene


def has_table(document: Document) -> bool:
    """Whether any of its rows were read from a table of the user's, which may be private."""
    return document.dataset.origin is not None or document.dataset.has_given_test


def _empty_canvas() -> Project:
    return Project.of(Document(Dataset.empty()))


@dataclass(frozen=True, eq=False)
class Lecture:
    """It lies beside the user's own work, and outlasts any change of data there.

    The file may go to students. So it has a table of the own work only while a scene has the same table,
    or if the user has put it there. Otherwise it has `stand_in` as its own work.
    """

    scenes: tuple[Scene, ...] = ()
    identity: WorkIdentity = field(default_factory=WorkIdentity)
    chosen: int | None = None  # the scene last added, edited or presented
    stand_in: Project = field(default_factory=_empty_canvas)  # the own work as it was before the table came
    table_allowed: bool = False  # whether the user has put the own work's present table in the file

    @classmethod
    def of(cls, project: Project, identity: WorkIdentity | None = None) -> Lecture | None:
        """The lecture in a file, if it has scenes. A table that is in none of them stays until it is taken out."""
        if not project.scenes:
            return None
        lecture = cls(project.scenes, identity or WorkIdentity())
        return replace(lecture, table_allowed=lecture._is_table_in_no_scene(project.document))

    def with_scene(self, index: int, scene: Scene) -> Lecture:
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))

    def with_own_table(self) -> Lecture:
        return replace(self, table_allowed=True)

    def without_own_table(self) -> Lecture:
        """Neither the own work's table is in the file, nor one that it replaced."""
        if has_table(self.stand_in.document):
            return replace(self, table_allowed=False, stand_in=_empty_canvas())
        return replace(self, table_allowed=False)

    def keeping_out_table(self, before: Project) -> Lecture:
        """A table has just come into the own work, which was `before` until then."""
        if self.table_allowed or not has_table(before.document):
            return replace(self, stand_in=before, table_allowed=False)
        return self

    def after_own_edit(self, before: Project, document: Document) -> Lecture | None:
        """None once it has no scenes and other data has come."""
        other_data = document.identity is not before.document.identity
        if other_data and not self.scenes:
            return None
        if not has_table(document):
            return replace(self, table_allowed=False)
        if other_data:
            return self.keeping_out_table(before)
        return self

    def leaves_out(self, own_work: Project) -> bool:
        """Whether the own work has a table that stays out of the file."""
        return not self.table_allowed and self._is_table_in_no_scene(own_work.document)

    def file_contents(self, own_work: Project) -> Project:
        if self.leaves_out(own_work):
            return replace(self.stand_in, scenes=self.scenes)
        return replace(own_work, scenes=self.scenes)

    def has_table_besides_scenes(self, own_work: Project) -> bool:
        """Whether the file has rows of a table that no scene shows."""
        return self._is_table_in_no_scene(self.file_contents(own_work).document)

    def _is_table_in_no_scene(self, document: Document) -> bool:
        datasets = (scene.project.document.dataset for scene in self.scenes)
        return has_table(document) and not any(_same_table(document.dataset, each) for each in datasets)


def _same_table(one: Dataset, other: Dataset) -> bool:
    """By value, since a file is read into new arrays. A fuller table may give the same points, and tell more."""
    if one is other:
        return True
    names = ("origin", "features", "target_name", "classes", "has_given_test")
    arrays = ("targets", "points", "weights", "gaps")
    if any(getattr(one, name) != getattr(other, name) for name in names):
        return False
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in arrays)


def same_picture(one: Project, other: Project) -> bool:
    """Whether both show the same document in the same way."""
    return all(getattr(one, part.name) == getattr(other, part.name) for part in fields(Project))


def same_scenes(ones: tuple[Scene, ...], others: tuple[Scene, ...]) -> bool:
    """By value, so that stepping on and back again leaves nothing to save."""
    return len(ones) == len(others) and all(map(_same_scene, ones, others))


def _same_scene(one: Scene, other: Scene) -> bool:
    if one is other:
        return True
    names = (part.name for part in fields(Scene) if part.name != "project")
    same_rest = all(getattr(one, name) == getattr(other, name) for name in names)
    return same_rest and same_picture(one.project, other.project)
