#include "runtime/graph.h"

#include "runtime/handle_table.h"
#include "runtime/once.h"

namespace foothill {
namespace {

auto& Graphs() { return Immortal<HandleTable<Graph, HandleKind::kGraph>>(); }

std::shared_ptr<const Graph> FindComplete(aclmdlRI handle) {
  auto graph = Graphs().Find(handle);
  if (!graph) Fail(ACL_ERROR_RT_INVALID_HANDLE, "the graph has been destroyed, or is not a graph");
  if (!graph->is_complete)
    Fail(ACL_ERROR_RT_MODEL_CAPTURED, "the graph is still being captured; call aclmdlRICaptureEnd first");
  return graph;
}

}  // namespace

void Graph::Append(Task&& task) {
  Holds holds;
  for (const AddressRange range : NamedMemory(task)) {
    HoldBlocksForGraph(range, holds);
    if (IsInMappings(range)) mapped.emplace(range.begin, range.end);
  }
  blocks.insert(holds.begin(), holds.end());
  tasks.push_back(std::move(task));
}

aclmdlRI AddGraph(std::shared_ptr<Graph> graph) { return Graphs().Add(std::move(graph)); }
void ForgetGraph(aclmdlRI handle) { Graphs().Remove(handle); }

void ExecuteGraph(aclmdlRI handle, const Stream& stream) {
  const auto graph = FindComplete(handle);
  for (const auto& [begin, end] : graph->mapped) {
    if (!IsInMappings({begin, end}))
      Fail(ACL_ERROR_RT_PARAM_INVALID, "the graph names {} bytes at {:#x}, which are no longer all mapped",
           end - begin, begin);
  }
  for (const Task& task : graph->tasks) {
    const auto* call = std::get_if<HostCall>(&task);
    call != nullptr ? stream.SubmitHostFunction(call->function) : stream.Submit(Task(task));
  }
}

void DestroyGraph(aclmdlRI handle) {
  FindComplete(handle);
  Graphs().Remove(handle);
  NoteDestroyed(handle);
}

}  // namespace foothill
