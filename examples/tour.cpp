// A tour of the five core operators. foothill.hpp only wraps the standard API, so it would run on an NPU too.
#include <cstdio>

#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_svd.h"
#include "foothill/foothill.hpp"

namespace {

using foothill::Stream;
using foothill::Tensor;

template <class T = float>
void Print(const char* label, const Tensor& tensor, const Stream& stream) {
  const std::vector<T> values = tensor.to_vector<T>(stream);
  const auto columns = static_cast<size_t>(tensor.shape().back());
  for (size_t i = 0; i < values.size(); ++i) {
    if (i % columns == 0) std::printf("  %-8s", i == 0 ? label : "");
    std::printf("%9.4g%s", static_cast<double>(values[i]), (i + 1) % columns == 0 ? "\n" : "");
  }
}

void ShowRange(Stream& stream) {
  std::puts("Range: from 0 to 1 in steps of 0.25");
  const Tensor out({5}, ACL_FLOAT);
  launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, 0, 1, 0.25, out);
  Print("out", out, stream);
}

void ShowExponentialAndSort(Stream& stream) {
  std::puts("\nStatelessExponentialTensor: noise of rate 1, from seed 42");
  const Tensor noise({2, 4}, ACL_FLOAT);
  const Tensor seed(std::vector<int64_t>{42});
  const Tensor offset(std::vector<int64_t>{0});
  launch(stream, aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor, noise,
         seed, offset, /*offset=*/0, /*lambd=*/1.0);
  Print("noise", noise, stream);

  std::puts("\nSort: each row of that noise, largest first");
  const Tensor values(noise.shape(), ACL_FLOAT);
  const Tensor indices(noise.shape(), ACL_INT64);
  launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, noise, /*stable=*/true, /*dim=*/1, /*descending=*/true,
         values, indices);
  Print("values", values, stream);
  Print<int64_t>("indices", indices, stream);
}

void ShowScatter(Stream& stream) {
  std::puts("\nInplaceScatterValue: a histogram, by adding 1 at each index");
  constexpr int64_t kAdd = 1;
  const Tensor index(std::vector<int64_t>{3, 0, 3, 1, 3, 0, 4});
  const Tensor counts(std::vector<float>(5, 0));
  launch(stream, aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, counts, /*dim=*/0, index,
         /*value=*/1, kAdd);
  Print<int64_t>("index", index, stream);
  Print("counts", counts, stream);
}

void ShowSvd(Stream& stream) {
  std::puts("\nSvd: A = U diag(sigma) V^T");
  const Tensor a({2, 2}, std::vector<float>{3, 0, 4, 5});
  const Tensor sigma({2}, ACL_FLOAT);
  const Tensor u({2, 2}, ACL_FLOAT);
  const Tensor v({2, 2}, ACL_FLOAT);
  launch(stream, aclnnSvdGetWorkspaceSize, aclnnSvd, a, /*fullMatrices=*/false, /*computeUV=*/true, sigma, u,
         v);
  Print("A", a, stream);
  Print("U", u, stream);
  Print("sigma", sigma, stream);
  Print("V", v, stream);
}

void ShowMistake(Stream& stream) {
  std::puts("\nA mistake: sorting along an axis that is not there");
  const Tensor values({4, 5}, ACL_FLOAT);
  const Tensor indices({4, 5}, ACL_INT64);
  try {
    launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, values, true, /*dim=*/3, false, values, indices);
  } catch (const foothill::Error& error) {
    std::printf("  %s\n", error.what());
  }
}

}  // namespace

int main() try {
  const foothill::Device device;
  Stream stream;
  ShowRange(stream);
  ShowExponentialAndSort(stream);
  ShowScatter(stream);
  ShowSvd(stream);
  ShowMistake(stream);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
