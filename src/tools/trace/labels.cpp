#include "tools/trace/labels.h"

#include "plan/executor.h"
#include "runtime/memory.h"
#include "tools/trace/json.h"

namespace foothill::trace {
namespace {

const char* Side(const void* address) {
  const std::optional<MemoryBlock> block = FindBlock(address);
  return block && block->device != kHost ? "device" : "host";
}

}  // namespace

Label LabelOf(const Launch& launch) {
  const Plan& plan = launch.plan();
  std::string arguments;
  for (const Argument& argument : *plan.arguments)
    arguments += fmt::format("{}:{},", Quoted(argument.name), Quoted(argument.value));
  return {"operator", plan.name, arguments + fmt::format(R"("workspaceSize":{})", WorkspaceSize(plan))};
}

Label LabelOf(const Transfer& transfer) {
  std::string arguments = fmt::format(R"("bytes":{},"dst":"{}","src":"{}")", transfer.width * transfer.height,
                                      transfer.to, transfer.from);
  if (transfer.height > 1) {
    arguments += fmt::format(R"(,"width":{},"height":{},"dpitch":{},"spitch":{})", transfer.width,
                             transfer.height, transfer.to_pitch, transfer.from_pitch);
  }
  return {"copy", fmt::format("copy {} to {}", Side(transfer.from), Side(transfer.to)), arguments};
}

Label LabelOf(const Fill& fill) {
  return {"copy", "memset",
          fmt::format(R"("bytes":{},"dst":"{}","value":{})", fill.count, fill.to, fill.byte)};
}

Label LabelOf(const HostCall& call) { return {"host", call.deliver ? "callback" : "host function"}; }
Label LabelOf(const WaitFor& /*wait*/) { return {"event", "wait for event"}; }

}  // namespace foothill::trace
