"""Tell from the names of files and folders which student they belong to."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile

from course.homework.inbox import File
from course.homework.roster import Roster, Student

# How learning platforms start a name. The rest is the student's choice, so is ignored.
PLATFORMS = [
    r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_",  # Moodle
    r"(?P<titled>.+?_.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})",  # Blackboard
    r"(?P<name>[^_]+)_(?:(?i:late)_)?(?P<id>\d{3,})_(?P<when>\d{3,})_",  # Canvas
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>.*? [AP]M)?",  # Brightspace
]


@dataclass
class Folder:
    """All that one student handed in."""

    student: Student
    listed: bool
    """Whether they are on the roster."""
    files: list[File] = field(default_factory=list)


def by_student(
    files: list[File], source: str, assignment: str, roster: Roster
) -> list[Folder]:
    """``source`` is the name of the folder or zip that the files were in."""
    while (names := _Names(files, assignment, roster)).only_wraps():
        files = _unwrapped(files)
    if names.all_nameless() and any(len(file.parts) == 1 for file in files):
        files = [replace(file, parts=(source, *file.parts)) for file in files]
    folders: dict[str, Folder] = {}
    for file in sorted(files, key=lambda file: file.parts):
        if file.parts != ("index.html",):  # Brightspace's list of the files
            new = names.owner(file)
            folder = folders.setdefault(new.student.id.casefold(), new)
            folder.files.append(replace(file, attempt=names.attempt(file)))
    return list(folders.values())


def _unwrapped(files: list[File]) -> list[File]:
    return [replace(file, parts=file.parts[1:]) for file in files]


class _Names:
    def __init__(self, files: list[File], assignment: str, roster: Roster) -> None:
        self.files, self.assignment, self.roster = files, assignment, roster
        self.notebooks = [f for f in files if f.name.endswith((".ipynb", ".zip"))]
        self.tops = {file.parts[0] for file in files}
        # One name may fit two platforms, so go by the one that most names fit.
        self.platforms = sorted(
            PLATFORMS, key=lambda p: -sum(bool(re.match(p, top)) for top in self.tops)
        )
        # Blackboard joins title and username with _, which either may hold.
        titled = [name for t in self.tops if (name := self.platform(t).get("titled"))]
        words = zip(*(name.split("_")[:-1] for name in titled), strict=False)
        self.title_words = len(list(takewhile(lambda w: len(set(w)) == 1, words)))

    def platform(self, name: str) -> dict[str, str]:
        matches = (re.match(pattern, name) for pattern in self.platforms)
        return next((match.groupdict() for match in matches if match), {})

    def without_title(self, name: str) -> str:
        """What is left of alice_hw1 (2).ipynb is alice."""
        stem = re.sub(r"(?i)(\.(ipynb|json|txt|zip|pdf|html|py|csv|docx))+$", "", name)
        title = rf"(?<![a-z])(hw|homework)[ _-]?0?{self.assignment[2:]}(-data)?(?!\d)"
        return re.sub(rf"(?i){title}|\(\d+\)|[ -]copy\d*", "", stem).strip(" _-.")

    def owner(self, file: File) -> Folder:
        top, roster = file.parts[0], self.roster
        platform = {} if top.casefold() in roster.by_id else self.platform(top)
        if "titled" in platform:
            words = platform["titled"].split("_")
            logins = ["_".join(words[i:]) for i in range(self.title_words + 1)]
            student, listed = Student(logins[-1] or top), roster.find(*logins)
        elif platform:
            # Moodle numbers its participants afresh, so the number is no student id.
            known_as = platform.get("id") or f"Participant {platform['participant']}"
            student = Student(known_as, platform["name"])
            listed = roster.find(student.id, student.name)
        else:
            rest = self.without_title(top)
            is_folder = len(file.parts) > 1 or not file.open
            student = Student(
                " ".join((top if is_folder else rest or top).split()) or "?"
            )
            listed = roster.find(student.id, rest) or roster.find_within(rest)
        return Folder(listed or student, listed is not None)

    def attempt(self, file: File) -> int:
        when = self.platform(file.parts[0]).get("when") or ""
        when = re.sub(r" (?=\d{3} [AP]M)", " 0", when)  # or 115 would be read as 11:05
        with suppress(ValueError):
            when = str(datetime.strptime(when, "%b %d, %Y %I%M %p"))
        return int(re.sub(r"\D", "", when) or 0)

    def all_nameless(self) -> bool:
        """Whether these look like one student's files, such as hw1.ipynb."""
        owners = {self.without_title(file.parts[0]) for file in self.notebooks}
        return owners == {""}

    def only_wraps(self) -> bool:
        """Whether everything is in one folder that is the class's, not a student's."""
        if len(self.tops) != 1 or min(len(file.parts) for file in self.files) == 1:
            return False
        (top,) = self.tops
        inner = _Names(_unwrapped(self.files), self.assignment, self.roster)
        if self.platform(top) or self.roster.find(top) or inner.all_nameless():
            return False
        if not self.without_title(top) or re.search("(?i)submi|提交|作业", top):
            return True
        if any(
            inner.platform(f.parts[0]) or inner.owner(f).listed for f in inner.notebooks
        ):
            return True
        folders = {f.parts[0] for f in inner.notebooks if f.parts[1:]}
        titled = [f for f in inner.notebooks if self.assignment in f.name.lower()]
        named = {self.without_title(f.parts[0]) for f in titled}
        return len(folders) > 1 or (len(named) > 1 and "" not in named)
