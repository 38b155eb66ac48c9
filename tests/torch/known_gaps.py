"""The entries of PyTorch's database that raise, or that differ from the CPU, and why."""

from collections import namedtuple

Gap = namedtuple("Gap", "verdict runs names")

ALL = "FLOAT INT64 BF16 FLOAT16 gradient"


def functional(names):
    return " ".join("nn.functional." + name for name in names.split())


# A chip would differ too.
THE_PLUGINS = [
    # It gives FLOAT where DOUBLE is asked for.
    Gap("wrong", "FLOAT INT64 BF16 FLOAT16", "to double float_power"),
    # It calls Gelu, the tanh form, for the exact one too.
    Gap("wrong", "FLOAT gradient", functional("gelu")),
    # Its side outputs are [C] in place of [0] outside training, and FLOAT for a half type.
    Gap("wrong", "FLOAT BF16 FLOAT16", "native_batch_norm _native_batch_norm_legit"),
    Gap("wrong", "BF16 FLOAT16", "native_layer_norm"),
    # For the indices it gives the chip's private mask, or INT32.
    Gap("wrong", "FLOAT BF16 FLOAT16", functional("max_pool1d max_pool2d max_pool3d adaptive_max_pool3d")),
    # It leaves the target out of the graph.
    Gap("wrong", "gradient", functional("binary_cross_entropy_with_logits")),
    # It has no channels_last. For chalf, Foothill lacks COMPLEX32 too.
    Gap("raises", ALL, "bfloat16 bool byte cdouble cfloat chalf char float half int long short"),
    Gap("raises", "gradient", "to double " + functional("max_unpool2d.grad")),
    # For an order other than 0 to 3, it takes the older API without looking for an operator.
    Gap(
        "raises",
        ALL,
        "dist norm norm.inf linalg.norm linalg.norm.subgradients_at_zero linalg.vector_norm renorm",
    ),
    Gap("raises", ALL, functional("normalize pairwise_distance")),
    # Its backward pass cannot reshape an empty matrix.
    Gap("raises", "gradient", "matmul __rmatmul__"),
]

# PyTorch does not say which of equal elements comes first.
TIES = [Gap("wrong", "INT64 BF16 FLOAT16", "sort argsort topk kthvalue")]

FOOTHILLS = [
    # Operators that it lacks.
    Gap("raises", ALL, "stft qr linalg.qr " + functional("embedding_bag multilabel_margin_loss pdist")),
    Gap("raises", "gradient", "cdist"),
    # Arithmetic on complex numbers, and COMPLEX32.
    Gap("raises", "gradient", "polar linalg.eig linalg.eigvals"),
    Gap("raises", "FLOAT16", "complex"),
    # Products, pools and logit of integers.
    Gap(
        "raises",
        "INT64",
        "addbmm addmm addmm.decomposed addmv baddbmm bmm einsum linalg.multi_dot logit matmul",
    ),
    Gap(
        "raises", "INT64", "mm mv tensordot __rmatmul__ " + functional("bilinear linear local_response_norm")
    ),
    Gap(
        "raises",
        "INT64",
        functional("conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d"),
    ),
    Gap("raises", "INT64", functional("avg_pool1d avg_pool2d avg_pool3d max_pool2d max_pool3d")),
    # An empty index of UINT8.
    Gap("raises", ALL, "gather"),
]

GAPS = THE_PLUGINS + TIES + FOOTHILLS
