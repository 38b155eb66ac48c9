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
#define FOOTHILL_FUNCTION(name, function) decltype(&(function)) name = function
  FOOTHILL_FUNCTION(arange, aclnnArangeGetWorkspaceSize);
  FOOTHILL_FUNCTION(arange_length, for_python::ArangeLength);
  FOOTHILL_FUNCTION(argmax, aclnnArgMaxGetWorkspaceSize);
  FOOTHILL_FUNCTION(argsort, aclnnArgsortGetWorkspaceSize);
  FOOTHILL_FUNCTION(cast, aclnnCastGetWorkspaceSize);
  FOOTHILL_FUNCTION(cumsum, aclnnCumsumGetWorkspaceSize);
  FOOTHILL_FUNCTION(div, aclnnDivGetWorkspaceSize);
  FOOTHILL_FUNCTION(exponential, aclnnStatelessExponentialTensorGetWorkspaceSize);
  FOOTHILL_FUNCTION(gather, for_python::GatherPhaseOne);
  FOOTHILL_FUNCTION(le, aclnnLeTensorGetWorkspaceSize);
  FOOTHILL_FUNCTION(masked_fill, aclnnInplaceMaskedFillScalarGetWorkspaceSize);
  FOOTHILL_FUNCTION(range, aclnnRangeGetWorkspaceSize);
  FOOTHILL_FUNCTION(range_length, for_python::RangeLength);
  FOOTHILL_FUNCTION(scatter, aclnnScatterValueGetWorkspaceSize);
  FOOTHILL_FUNCTION(scatter_in_place, aclnnInplaceScatterValueGetWorkspaceSize);
  FOOTHILL_FUNCTION(softmax, aclnnSoftmaxGetWorkspaceSize);
  FOOTHILL_FUNCTION(sort, for_python::SortPhaseOne);
  FOOTHILL_FUNCTION(svd, aclnnSvdGetWorkspaceSize);
  FOOTHILL_FUNCTION(topk, aclnnTopkGetWorkspaceSize);
#undef FOOTHILL_FUNCTION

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
