#pragma once

#include "ops/table/estimate.h"

namespace foothill::test {

// As PyTorch's matmul.
Shape ProductShape(const Shape& left, const Shape& right);
Expected Product(const HostTensor& left, const HostTensor& right);

// The arguments are WeightQuantBatchMatmulV2's, with the weight as INT8.
Expected QuantisedProduct(const Values& arguments);

}  // namespace foothill::test
