"""Cuts a Piper voice's network in two, at the input of its vocoder."""

from pathlib import Path

VOCODER_WEIGHTS = "dec.conv_pre.weight"
SPEAKER = "sid"


def planner(path: Path) -> bytes:
    """From phoneme ids to the vocoder's frames, and the width of each id in frames."""
    return _half(path, vocoder=False)


def vocoder(path: Path) -> bytes:
    return _half(path, vocoder=True)


def _half(path: Path, vocoder: bool) -> bytes:
    import onnx.utils  # Slow to import, and needed only once.
    from piper.patch_voice_with_alignment import add_alignment_output

    model = onnx.load(path)
    widths, graph = add_alignment_output(model), model.graph
    frames = next(node.input[0] for node in graph.node if VOCODER_WEIGHTS in node.input)
    graph.value_info.append(onnx.helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, None))
    inputs, outputs = [given.name for given in graph.input], [frames, widths]
    if vocoder:
        inputs, outputs = [frames, *(name for name in inputs if name == SPEAKER)], [graph.output[0].name]
    return bytes(onnx.utils.Extractor(model).extract_model(inputs, outputs).SerializeToString())
