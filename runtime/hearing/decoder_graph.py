"""Mends the slowest part of Moonshine's published decoder.

For every token it turns its whole 8-bit output table into floats and multiplies by those, which takes twice as long as
all its layers together. Here that product stays in 8 bits, like the others.
"""

from pathlib import Path

CONTRIB = "com.microsoft"


def quick_decoder(path: Path) -> bytes:
    import onnx  # Slow to import, and needed only once.

    model = onnx.load(path)
    for branch in (attribute.g for node in model.graph.node for attribute in node.attribute):
        makers = {node.output[0]: node for node in branch.node}
        product = makers.get("logits")
        table = makers.get(product.input[-1]) if product else None
        if product and table and table.op_type == "DequantizeLinear":
            inputs = [product.input[0], *table.input]
            product.CopyFrom(onnx.helper.make_node("DynamicQuantizeMatMul", inputs, ["logits"], domain=CONTRIB))
            branch.node.remove(table)
    model.opset_import.append(onnx.helper.make_opsetid(CONTRIB, 1))
    return bytes(model.SerializeToString())
