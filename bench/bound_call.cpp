// Binds an operator's arguments beforehand, so that Python runs both phases and the synchronize in one call.
// ctypes would otherwise spend microseconds on converting them, which is longer than a small operator takes.
#include <functional>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "acl/acl.h"
#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_svd.h"
#include "aclnnop/aclnn_topk.h"

namespace {

using BoundCall = std::function<int()>;
using PhaseTwo = aclnnStatus(void*, uint64_t, aclOpExecutor*, aclrtStream);

template <class PhaseOne, class... Arguments>
BoundCall* Bind(PhaseOne* phase_one, PhaseTwo* phase_two, void* workspace, Arguments... arguments) {
  return new BoundCall([=] {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    if (const int code = phase_one(arguments..., &size, &executor)) return code;
    if (const int code = phase_two(workspace, size, executor, nullptr)) return code;
    return aclrtSynchronizeStream(nullptr);
  });
}

// The address of the Bind that suits a phase one.
template <class PhaseOne>
struct Binder;

template <class... Parameters>
struct Binder<aclnnStatus(Parameters...)> {
  static void* Address() { return Address(std::make_index_sequence<sizeof...(Parameters) - 2>()); }

  template <size_t... kIndex>
  static void* Address(std::index_sequence<kIndex...>) {
    auto* const bind =
        &Bind<aclnnStatus(Parameters...), std::tuple_element_t<kIndex, std::tuple<Parameters...>>...>;
    return reinterpret_cast<void*>(bind);
  }
};

#define BINDER(name) std::pair(#name, Binder<decltype(aclnn##name##GetWorkspaceSize)>::Address())

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// Null for an operator that is not listed.
void* FindBinder(const char* name) {
  static const std::map<std::string_view, void*> binders = {
      BINDER(Arange),
      BINDER(ArgMax),
      BINDER(Argsort),
      BINDER(Cast),
      BINDER(Cumsum),
      BINDER(Div),
      BINDER(Gather),
      BINDER(InplaceMaskedFillScalar),
      BINDER(InplaceScatterValue),
      BINDER(LeTensor),
      BINDER(Range),
      BINDER(ScatterValue),
      BINDER(Softmax),
      BINDER(Sort),
      BINDER(StatelessExponentialTensor),
      BINDER(Svd),
      BINDER(Topk),
  };
  const auto found = binders.find(name);
  return found == binders.end() ? nullptr : found->second;
}

int RunBoundCall(const BoundCall* call) { return (*call)(); }

void FreeBoundCall(const BoundCall* call) { delete call; }

}  // extern "C"
#pragma GCC visibility pop
