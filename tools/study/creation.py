"""Builds a study's folder, which then needs none of the files that it was made from."""

import secrets
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import soundfile

from aizuchi.models.audio import RATE, stream_audio
from aizuchi.models.errors import UserError
from aizuchi.models.output import claim_folder
from aizuchi.tools.study.design import AUDIO_FOLDER, FORMS, STUDY_FILE, Kind, Sample, Study
from aizuchi.tools.study.materials import Material, find_materials


def create_study(
    folder: Path,
    kind: Kind,
    conditions: Mapping[str, Path],
    questions: Sequence[str] = (),
    prompts: Path | None = None,
    items_each: int | None = None,
    seed: int = 0,
) -> Study:
    if len(conditions) < 2:
        raise UserError("A study needs two conditions or more. Give NAME=PATH for each, with the baseline last.")
    if questions and kind == "adjectives":
        raise UserError("The ten adjectives are fixed. Leave out --question, or choose another --kind.")
    materials = {name: find_materials(path, prompts) for name, path in conditions.items()}
    names = _shared_items(materials, conditions)
    audio = claim_folder(folder) / AUDIO_FOLDER
    try:
        items = {item: {name: _sample(found[item], audio) for name, found in materials.items()} for item in names}
    except BaseException:
        shutil.rmtree(audio, ignore_errors=True)
        raise
    study = Study(
        kind=kind,
        conditions=list(conditions),
        questions=list(dict.fromkeys(questions or FORMS[kind].questions)),
        items=items,
        items_each=min(items_each or len(items), len(items)),
        seed=seed,
    )
    (folder / STUDY_FILE).write_text(study.model_dump_json(indent=1), "utf-8")
    return study


def _shared_items(materials: Mapping[str, Mapping[str, Material]], paths: Mapping[str, Path]) -> list[str]:
    names = list(dict.fromkeys(item for found in materials.values() for item in found))
    for condition, found in materials.items():
        if not found:
            raise UserError(f"{paths[condition]} holds no recordings, audio files or replies. Check the path.")
        if missing := [item for item in names if item not in found]:
            raise UserError(f"{paths[condition]} has no item {missing[0]}. Every condition needs the same item names.")
    if len({material.audio is None for found in materials.values() for material in found.values()}) > 1:
        raise UserError("Some conditions are sound and some are text, which would give them away. Use one or other.")
    return names


def _sample(material: Material, folder: Path) -> Sample:
    if material.audio is None:
        return Sample(lines=material.lines)
    folder.mkdir(exist_ok=True)
    name = f"{secrets.token_hex(8)}.wav"
    with soundfile.SoundFile(folder / name, "w", RATE, 1) as file:
        for block in stream_audio(material.audio):
            file.write(block.mean(axis=1).clip(-1, 1))
    return Sample(audio=name, behaviours=material.behaviours)
