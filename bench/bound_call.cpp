// Binds an operator's arguments beforehand, so that Python runs both phases and the synchronize in one call.
// ctypes would otherwise spend microseconds on converting them, which is longer than a small operator takes.
#include <functional>

#include "acl/acl.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_svd.h"

namespace {

using BoundCall = std::function<int()>;

template <auto kPhaseOne, auto kPhaseTwo, class... Arguments>
BoundCall* Bind(void* workspace, Arguments... arguments) {
  return new BoundCall([=] {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    if (const int code = kPhaseOne(arguments..., &size, &executor)) return code;
    if (const int code = kPhaseTwo(workspace, size, executor, nullptr)) return code;
    return aclrtSynchronizeStream(nullptr);
  });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

BoundCall* BindSort(void* workspace, aclTensor* self, bool stable, int64_t dim, bool descending,
                    aclTensor* values, aclTensor* indices) {
  return Bind<aclnnSortGetWorkspaceSize, aclnnSort>(workspace, self, stable, dim, descending, values,
                                                    indices);
}

BoundCall* BindScatterValue(void* workspace, aclTensor* self, int64_t dim, aclTensor* index, aclScalar* value,
                            int64_t reduce, aclTensor* out) {
  return Bind<aclnnScatterValueGetWorkspaceSize, aclnnScatterValue>(workspace, self, dim, index, value,
                                                                    reduce, out);
}

BoundCall* BindInplaceScatterValue(void* workspace, aclTensor* self, int64_t dim, aclTensor* index,
                                   aclScalar* value, int64_t reduce) {
  return Bind<aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue>(workspace, self, dim, index,
                                                                                  value, reduce);
}

BoundCall* BindRange(void* workspace, aclScalar* start, aclScalar* end, aclScalar* step, aclTensor* out) {
  return Bind<aclnnRangeGetWorkspaceSize, aclnnRange>(workspace, start, end, step, out);
}

BoundCall* BindStatelessExponentialTensor(void* workspace, aclTensor* self, aclTensor* seed, aclTensor* base,
                                          int64_t offset, double rate) {
  return Bind<aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor>(
      workspace, self, seed, base, offset, rate);
}

BoundCall* BindSvd(void* workspace, aclTensor* input, bool full, bool with_vectors, aclTensor* sigma,
                   aclTensor* u, aclTensor* v) {
  return Bind<aclnnSvdGetWorkspaceSize, aclnnSvd>(workspace, input, full, with_vectors, sigma, u, v);
}

int RunBoundCall(const BoundCall* call) { return (*call)(); }

void FreeBoundCall(const BoundCall* call) { delete call; }

}  // extern "C"
#pragma GCC visibility pop
