#include "tools/check/call.h"

#include <map>

#include "runtime/stream.h"

namespace foothill::check {
namespace {

template <class Value>
Argument Named(const char* name, Value value) {
  return {name, fmt::format("{}", value)};
}

std::string NameOf(const Stream* stream) { return stream != nullptr ? stream->name : ""; }

SharedCall Share(Call&& call) { return std::make_shared<Call>(std::move(call)); }

}  // namespace

Access BytesAccess(const char* name, const void* first, size_t width, bool writes, size_t rows,
                   size_t pitch) {
  // Anything longer is as surely an overrun, and its extent could overflow.
  constexpr size_t kMostBytes = size_t{1} << 60;
  if (rows > 1 && pitch > kMostBytes / rows) return BytesAccess(name, first, kMostBytes, writes);
  const Shape shape{2, {static_cast<int64_t>(rows), static_cast<int64_t>(std::min(width, kMostBytes))}};
  const PerAxis strides = {rows > 1 ? static_cast<int64_t>(pitch) : 0, width > 1 ? 1 : 0};
  return {{name}, first, {.dtype = DType::kUint8, .shape = shape, .strides = strides}, writes};
}

SharedCall LaunchCall(const Stream& stream, const Launch& launch) {
  const Executor& executor = *launch.executor;
  Call call{{executor.plan.name, *executor.plan.arguments, stream.name}, {}, /*is_launch=*/true};
  call.accesses.reserve(executor.slots());
  // An argument that is updated in place counts once. Its output comes first.
  std::map<std::pair<const char*, int>, size_t> written;
  for (int slot = 1; slot < executor.slots(); ++slot) {
    const Operand& operand = executor.operands[slot];
    if (!operand.used()) continue;
    const std::pair key(operand.name.parameter, operand.name.member);
    if (const auto output = written.find(key); output != written.end()) {
      call.accesses[output->second].reads = true;
      continue;
    }
    if (operand.is_output) written.emplace(key, call.accesses.size());
    call.accesses.push_back(
        {operand.name, launch.frame.buffers[slot], operand.tensor->view, operand.is_output});
  }
  if (const uint64_t bytes = WorkspaceSize(executor.plan); bytes > 0) {
    call.accesses.push_back(BytesAccess("its workspace", launch.workspace, bytes, /*writes=*/true));
    call.accesses.back().is_workspace = true;
  }
  return Share(std::move(call));
}

SharedCall MemoryCall(const Stream* stream, const Transfer& transfer) {
  const auto& [to, to_pitch, from, from_pitch, width, height, source_owner, monitor] = transfer;
  Call call{{stream != nullptr ? "aclrtMemcpyAsync" : "aclrtMemcpy",
             {Named("dst", to), Named("src", from), Named("count", width)},
             NameOf(stream)},
            {BytesAccess("dst", to, width, true, height, to_pitch),
             BytesAccess("src", from, width, false, height, from_pitch)}};
  if (height > 1) {
    call.name = stream != nullptr ? "aclrtMemcpy2dAsync" : "aclrtMemcpy2d";
    call.arguments = {Named("dst", to),      Named("dpitch", to_pitch),
                      Named("src", from),    Named("spitch", from_pitch),
                      Named("width", width), Named("height", height)};
  }
  return Share(std::move(call));
}

SharedCall MemoryCall(const Stream* stream, const Fill& fill) {
  return Share({{stream != nullptr ? "aclrtMemsetAsync" : "aclrtMemset",
                 {Named("devPtr", fill.to), Named("value", +fill.byte), Named("count", fill.count)},
                 NameOf(stream)},
                {BytesAccess("devPtr", fill.to, fill.count, /*writes=*/true)}});
}

SharedCall AllocationCall(size_t bytes, bool host) {
  return Share({{host ? "aclrtMallocHost" : "aclrtMalloc", {Named("size", bytes)}}});
}

SharedCall RegistrationCall(void* memory, size_t bytes) {
  return Share({{"aclrtHostRegister", {Named("ptr", memory), Named("size", bytes)}}});
}

SharedCall MappingCall(const char* name, void* address, size_t bytes) {
  return Share({{name, {Named("virPtr", address), Named("size", bytes)}}});
}

SharedCall FreeCall(void* memory, bool host) {
  return Share({{host ? "aclrtFreeHost" : "aclrtFree", {Named(host ? "hostPtr" : "devPtr", memory)}}});
}

}  // namespace foothill::check
