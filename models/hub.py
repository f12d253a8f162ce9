"""Pretrained models: downloaded once, then found without touching the network."""

from pathlib import Path

from huggingface_hub import constants, try_to_load_from_cache

from aizuchi.models.errors import UserError


def fetch(source: str, filename: str) -> Path:
    """A file of `source`, which is a Hugging Face repository or a local folder laid out like one."""
    if Path(source).is_dir():
        path = Path(source, filename)
        if not path.is_file():
            raise UserError(f"{source} has no {filename}. Copy the model's whole folder there.")
        return path
    try:
        cached = try_to_load_from_cache(source, filename)
        if isinstance(cached, str):
            return Path(cached)
        from huggingface_hub import hf_hub_download  # Slow to import, and needed only once.

        return Path(hf_hub_download(source, filename))
    except Exception as error:  # The hub passes on the errors of whichever HTTP client it uses.
        raise UserError(
            f"Cannot download {filename} of {source} ({type(error).__name__}). "
            f"Check the name, the network and the space in {constants.HF_HUB_CACHE}, then try again."
        ) from error
