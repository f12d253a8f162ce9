"""Reworks Moonshine's published decoder into two networks that take half its time and half its memory.

As published it holds two copies of every layer, one for the first token and one for the others. The first is needed
only for the keys and values of the audio. And for every token it turns its whole 8-bit output table into floats.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnx import GraphProto, ModelProto

CONTRIB = "com.microsoft"


def audio_memory(path: Path) -> bytes:
    """From the encoder's states to each layer's keys and values for them."""
    import onnx

    model, branch = _branch(path, "else_branch")
    makers = {node.output[0]: node for node in model.graph.node}
    outputs = [output.name for output in branch.output if ".encoder." in output.name]
    past = next(given for given in model.graph.input if given.name.startswith("past"))
    _, heads, _, size = (dimension.dim_value for dimension in past.type.tensor_type.shape.dim)
    # Each is split into heads by a shape read from the text's states, which would keep every layer in this network.
    model.graph.initializer.append(onnx.helper.make_tensor("heads", onnx.TensorProto.INT64, [4], [1, -1, heads, size]))
    for output in outputs:
        makers[makers[output].input[0]].input[1] = "heads"
    return _extract(model, ["encoder_hidden_states"], outputs)


def next_tokens(path: Path) -> bytes:
    """From tokens, and the keys and values of the audio and of earlier tokens, to their logits, keys and values."""
    import onnx

    model, branch = _branch(path, "then_branch")
    makers = {node.output[0]: node for node in model.graph.node}
    product = makers["logits"]
    inputs = [product.input[0], *makers[product.input[1]].input]
    product.CopyFrom(onnx.helper.make_node("DynamicQuantizeMatMul", inputs, ["logits"], domain=CONTRIB))
    model.opset_import.append(onnx.helper.make_opsetid(CONTRIB, 1))
    past = [given.name for given in model.graph.input if given.name.startswith("past")]
    outputs = [output.name for output in branch.output if ".encoder." not in output.name]
    return _extract(model, ["input_ids", *past], outputs)


def _branch(path: Path, name: str) -> "tuple[ModelProto, GraphProto]":
    """The model with one branch of its `If` in place of the whole."""
    import onnx  # Slow to import, and needed only once.

    model = onnx.load(path)
    branch: GraphProto = next(attribute.g for attribute in model.graph.node.pop().attribute if attribute.name == name)
    model.graph.node.extend(branch.node)
    model.graph.initializer.extend(branch.initializer)
    return model, branch


def _extract(model: "ModelProto", inputs: list[str], outputs: list[str]) -> bytes:
    from onnx.utils import Extractor

    return bytes(Extractor(model).extract_model(inputs, outputs).SerializeToString())
