"""Output folders: nothing made earlier is ever overwritten."""

from pathlib import Path

from aizuchi.models.errors import UserError


def claim_folder(folder: Path) -> Path:
    """Create `folder`, or take it if it is empty. Call this before long work, so that a refusal costs nothing."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        used = any(folder.iterdir())
    except OSError as error:
        raise UserError(f"Cannot make the folder {folder}: {error.strerror}. Choose another path.") from error
    if used:
        raise UserError(f"{folder} already holds files, and nothing is overwritten. Choose a new or empty folder.")
    return folder
