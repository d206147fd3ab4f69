"""A small builder of ONNX graphs, with the fused int8 operators of ONNX Runtime."""

import itertools

import numpy
from onnx import TensorProto, helper, numpy_helper

# Seven bits, as processors without VNNI would overflow on eight.
MAX_WEIGHT = 63
FUSED = {"QAttention", "DynamicQuantizeMatMul", "Gelu"}
names = (f"v{number}" for number in itertools.count())


def whole(*numbers):
    return numpy.array(numbers, numpy.int64)


def quantised(weight, most):
    """The rows in int8, and each row's scale."""
    scales = numpy.abs(weight).max(1).clip(1e-9) / most
    return (weight / scales[:, None]).round().astype(numpy.int8), scales


class Graph:
    """`graph.Add(a, b)` adds a node and gives its output's name. An input is a name or an array."""

    def __init__(self, weights):
        self.weights, self.nodes, self.constants = weights, [], []

    def __getattr__(self, operator):
        def add(*inputs, output_count=1, **attributes):
            outputs = [next(names) for _ in range(output_count)]
            domain = "com.microsoft" if operator in FUSED else None
            self.nodes.append(
                helper.make_node(operator, [self.named(each) for each in inputs], outputs, domain=domain, **attributes)
            )
            return outputs[0] if output_count == 1 else outputs

        return add

    def named(self, value, name=None):
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(numpy.asarray(value), name or next(names)))
        return self.constants[-1].name

    def weight(self, name):
        """Weights keep their names, by which shipped.py reads them back."""
        return self.named(self.weights[name], name)

    def pair(self, layer):
        return self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")

    def linear(self, inputs, layer, is_against_first=False):
        weight, bias = (self.weights[f"{layer}.{part}"] for part in ["weight", "bias"])
        if is_against_first:
            weight, bias = weight[1:] - weight[:1], bias[1:] - bias[:1]
        product = self.MatMul(inputs, self.named(weight.T, f"{layer}.columns"))
        return self.Add(product, self.named(bias, f"{layer}.bias"))

    def int8_columns(self, layer):
        codes, scales = quantised(self.weights[f"{layer}.weight"], MAX_WEIGHT)
        return self.named(codes.T, f"{layer}.columns"), self.named(scales, f"{layer}.scales")

    def int8_linear(self, inputs, layer):
        return self.DynamicQuantizeMatMul(inputs, *self.int8_columns(layer), "", self.weight(f"{layer}.bias"))

    def int8_rows(self, table, rows):
        codes, scales = quantised(self.weights[f"{table}.weight"], 127)
        found = self.Gather(self.named(codes, f"{table}.rows"), rows)
        scales = self.named(scales[:, None].astype(numpy.float16), f"{table}.scales")
        return self.Mul(self.floats(found), self.floats(self.Gather(scales, rows)))

    def floats(self, values):
        return self.Cast(values, to=TensorProto.FLOAT)

    def finished(self, outputs, inputs=()):
        """`outputs` maps each name to its shape."""
        values = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in outputs.items()]
        return helper.make_graph(self.nodes, next(names), inputs, values, self.constants)
