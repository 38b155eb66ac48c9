// What the Python package calls in the library. The interface is C++, so both sides must be of one build.
#pragma once

#include <functional>
#include <memory>

#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_svd.h"
#include "aclnnop/aclnn_topk.h"
#include "ops/for_python.h"
#include "plan/executor.h"

namespace foothill {

// A call that has been checked and planned, and has written nothing yet.
struct Prepared {
  std::shared_ptr<Executor> executor;
  uint64_t workspace_size = 0;
};

// A failure is thrown, as an Error.
class DirectCalls {
 public:
  // The library's own, even if the process has loaded others of the same names.
  decltype(&aclnnArangeGetWorkspaceSize) arange = aclnnArangeGetWorkspaceSize;
  decltype(&for_python::ArangeLength) arange_length = for_python::ArangeLength;
  decltype(&aclnnArgMaxGetWorkspaceSize) argmax = aclnnArgMaxGetWorkspaceSize;
  decltype(&aclnnArgsortGetWorkspaceSize) argsort = aclnnArgsortGetWorkspaceSize;
  decltype(&aclnnCastGetWorkspaceSize) cast = aclnnCastGetWorkspaceSize;
  decltype(&aclnnCumsumGetWorkspaceSize) cumsum = aclnnCumsumGetWorkspaceSize;
  decltype(&aclnnDivGetWorkspaceSize) div = aclnnDivGetWorkspaceSize;
  decltype(&aclnnStatelessExponentialTensorGetWorkspaceSize) exponential =
      aclnnStatelessExponentialTensorGetWorkspaceSize;
  decltype(&for_python::GatherPhaseOne) gather = for_python::GatherPhaseOne;
  decltype(&aclnnLeTensorGetWorkspaceSize) le = aclnnLeTensorGetWorkspaceSize;
  decltype(&aclnnInplaceMaskedFillScalarGetWorkspaceSize) masked_fill =
      aclnnInplaceMaskedFillScalarGetWorkspaceSize;
  decltype(&aclnnRangeGetWorkspaceSize) range = aclnnRangeGetWorkspaceSize;
  decltype(&for_python::RangeLength) range_length = for_python::RangeLength;
  decltype(&aclnnScatterValueGetWorkspaceSize) scatter = aclnnScatterValueGetWorkspaceSize;
  decltype(&aclnnInplaceScatterValueGetWorkspaceSize) scatter_in_place =
      aclnnInplaceScatterValueGetWorkspaceSize;
  decltype(&aclnnSoftmaxGetWorkspaceSize) softmax = aclnnSoftmaxGetWorkspaceSize;
  decltype(&for_python::SortPhaseOne) sort = for_python::SortPhaseOne;
  decltype(&aclnnSvdGetWorkspaceSize) svd = aclnnSvdGetWorkspaceSize;
  decltype(&aclnnTopkGetWorkspaceSize) topk = aclnnTopkGetWorkspaceSize;

  // These two are given a call of one of those functions, and make it a direct call.
  virtual void Make(const std::function<aclnnStatus()>& call) const = 0;
  virtual Prepared Prepare(const std::function<aclnnStatus(uint64_t*, aclOpExecutor**)>& phase_one) const = 0;

  // Phase two, on this thread, with no context or stream.
  virtual void Run(const Prepared& call, std::byte* workspace) const = 0;

  // Null if there is not enough.
  virtual void* Allocate(size_t bytes) const = 0;
  virtual void Release(void* memory, size_t bytes) const noexcept = 0;

 protected:
  ~DirectCalls() = default;
};

}  // namespace foothill

extern "C" [[gnu::visibility("default")]] const foothill::DirectCalls* aclFoothillDirectCalls();
