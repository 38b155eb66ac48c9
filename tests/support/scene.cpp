#include "support/scene.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>

#include "support/caller_mode.h"

namespace foothill::test {
namespace {

constexpr int64_t kGuardBytes = 256;

std::optional<uint64_t> digest;
bool rebinding = false;

Shape ChooseStrides(Random& random, const Shape& shape, Layout layout) {
  const bool mixed = layout == Layout::kMixed || layout == Layout::kBroadcast;
  Shape inner_first(shape.size());
  std::iota(inner_first.rbegin(), inner_first.rend(), 0);
  if (layout == Layout::kTransposed) std::reverse(inner_first.begin(), inner_first.end());
  if (layout == Layout::kPermuted || mixed) random.Shuffle(inner_first);

  Shape strides(shape.size());
  int64_t step = layout == Layout::kEveryOther ? 2 : mixed ? random.Between(1, 3) : 1;
  int gaps_left = layout == Layout::kPadded || mixed ? 2 : 0;
  for (const int64_t d : inner_first) {
    if (layout == Layout::kBroadcast && random.OneIn(2)) continue;
    strides[d] = layout == Layout::kReversed || (mixed && random.OneIn(3)) ? -step : step;
    // An axis of length 1 is never stepped along, so any stride must do.
    if (mixed && shape[d] == 1) strides[d] = random.Between(-9, 9);
    step *= std::max<int64_t>(shape[d], 1);
    if (shape[d] > 1 && gaps_left-- > 0) step += random.Between(1, 3);
  }
  return strides;
}

// How far element 0 lies above the lowest cell, and how far the highest does, in bytes.
struct Extent {
  int64_t origin = 0;
  int64_t last = 0;
};

Extent ExtentOf(const Operand& operand) {
  Extent extent;
  if (Count(operand.shape) == 0) return extent;
  for (size_t d = 0; d < operand.shape.size(); ++d) {
    const int64_t reach = (operand.shape[d] - 1) * operand.strides[d] * Info(operand.type).bytes;
    extent.origin -= std::min<int64_t>(reach, 0);
    extent.last += std::abs(reach);
  }
  return extent;
}

// Calls visit(byte in a dense array, byte in the block, length) for runs that cover the operand.
template <typename Visit>
void ForEachRun(const Operand& operand, const Visit& visit) {
  if (Count(operand.shape) == 0) return;
  const int64_t width = Info(operand.type).bytes;
  const int64_t origin = operand.low_byte + ExtentOf(operand).origin;
  Shape outer = operand.shape;
  int64_t run = width;
  while (!outer.empty() && operand.strides[outer.size() - 1] * width == run) {
    run *= outer.back();
    outer.pop_back();
  }
  ForEachOffset(outer, operand.strides,
                [&](int64_t i, int64_t offset) { visit(i * run, origin + offset * width, run); });
}

HostTensor Gather(const Operand& operand, const Bytes& block) {
  HostTensor values(operand.type, operand.shape);
  ForEachRun(operand, [&](int64_t dense, int64_t byte, int64_t length) {
    std::memcpy(values.Cell(0) + dense, &block[byte], length);
  });
  return values;
}

}  // namespace

Layout RandomOutputLayout(Random& random) {
  return random.OneIn(2) ? Layout::kDense : random.Pick(kOutputLayouts);
}
Layout RandomInputLayout(Random& random) {
  return random.OneIn(10) ? Layout::kBroadcast : RandomOutputLayout(random);
}
Overlap RandomOverlap(Random& random) { return random.OneIn(3) ? random.Pick(kOverlaps) : Overlap::kNone; }

Views RandomViews(Random& random) {
  return {RandomInputLayout(random), RandomInputLayout(random), RandomOutputLayout(random),
          RandomOverlap(random),     random.OneIn(3),           random.Next()};
}

Operand& Scene::Add(const std::string& name, aclDataType type, const Shape& shape, Layout layout,
                    bool written) {
  const int64_t skew = layout == Layout::kDense ? 0 : random_.Between(1, 7) * Info(type).ComponentBytes();
  operands_.push_back({name, type, shape, ChooseStrides(random_, shape, layout), written, HostTensor(),
                       blocks_.size(), kGuardBytes + skew, nullptr});
  blocks_.emplace_back();
  return operands_.back();
}

Operand& Scene::Input(const std::string& name, const HostTensor& values, Layout layout) {
  Operand& operand = Add(name, values.type(), values.shape(), layout, false);
  operand.values = values;
  return operand;
}

Operand& Scene::Output(const std::string& name, aclDataType type, const Shape& shape, Layout layout) {
  return Add(name, type, shape, layout, true);
}

Operand& Scene::InOut(const std::string& name, const HostTensor& values, Layout layout) {
  Operand& operand = Input(name, values, layout);
  operand.written = true;
  return operand;
}

void Scene::Overlay(Operand& output, Operand& input, Overlap overlap) {
  if (overlap == Overlap::kNone) return;
  const int64_t widest = std::max(Info(output.type).bytes, Info(input.type).bytes);
  output.block = input.block;
  output.low_byte = input.low_byte = kGuardBytes + 4 * widest;
  const bool broadcast = std::find(input.strides.begin(), input.strides.end(), 0) != input.strides.end();
  if (overlap != Overlap::kCrossed && output.shape == input.shape && !broadcast)
    output.strides = input.strides;
  if (overlap == Overlap::kShifted)
    output.low_byte += random_.Pick<int64_t>({-3, -1, 1, 2}) * Info(output.type).bytes;
  if (overlap == Overlap::kInterleaved) {
    for (Operand* operand : {&output, &input})
      for (int64_t& stride : operand->strides) stride *= 2 * widest / Info(operand->type).bytes;
    output.low_byte += widest;
  }
}

void Scene::Materialize() {
  for (const Operand& operand : operands_) {
    // An input ends with its allocation, so that AddressSanitizer sees a read past it.
    const size_t end = operand.low_byte + ExtentOf(operand).last + Info(operand.type).bytes +
                       (operand.written ? kGuardBytes : 0);
    Bytes& bytes = blocks_[operand.block].before;
    bytes.resize(std::max(bytes.size(), end));
  }
  for (Block& block : blocks_) {
    if (block.before.empty()) continue;
    random_.Fill(block.before.data(), std::ssize(block.before));
    block.memory = Allocate(block.before.size());
    block.device = block.memory.get();
  }
  for (Operand& operand : operands_) {
    Block& block = blocks_[operand.block];
    if (operand.values.size() != 0) {
      ForEachRun(operand, [&](int64_t dense, int64_t byte, int64_t length) {
        std::memcpy(&block.before[byte], operand.values.Cell(0) + dense, length);
      });
    }
    // The descriptor says the same thing in varied ways: where the storage starts, and whether it is
    // declared.
    const int64_t width = Info(operand.type).bytes;
    const Extent extent = ExtentOf(operand);
    const int64_t lead = random_.OneIn(2) ? 0 : random_.Between(1, 5);
    const Shape storage = random_.OneIn(4) ? Shape() : Shape{lead + extent.last / width + 1};
    const bool omit_strides = operand.strides == DenseStrides(operand.shape) && random_.OneIn(2);
    operand.handle =
        MakeTensor(operand.type, operand.shape, omit_strides ? Shape() : operand.strides,
                   lead + extent.origin / width, storage, block.device + operand.low_byte - lead * width);
  }
}

void Scene::UploadBlocks() const {
  for (const Block& block : blocks_)
    if (block.memory) Upload(block.device, block.before);
}

void Scene::LaunchAndMove(aclOpExecutor* executor, uint64_t workspace_size, PhaseTwo run) {
  constexpr int64_t kShift = 8;  // The most that any type needs.
  RequireSuccess(aclSetAclOpExecutorRepeatable(executor), "aclSetAclOpExecutorRepeatable");
  UploadBlocks();
  const DeviceMemory workspace = Allocate(workspace_size + 1);
  RequireSuccess(run(workspace.get(), workspace_size, executor, TestStream()), "the first launch");
  RequireSuccess(aclrtSynchronizeStream(TestStream()), "the first synchronize");
  for (Block& block : blocks_) {
    if (!block.memory) continue;
    DeviceMemory moved = Allocate(kShift + block.before.size());
    for (const Operand& operand : operands_) {
      if (&blocks_[operand.block] != &block) continue;
      void* address = nullptr;
      RequireSuccess(aclGetRawTensorAddr(operand.get(), &address), "aclGetRawTensorAddr");
      address = moved.get() + kShift + (static_cast<uint8_t*>(address) - block.device);
      RequireSuccess(aclSetTensorAddr(executor, 0, operand.get(), address), "aclSetTensorAddr");
    }
    block.memory = std::move(moved);
    block.device = block.memory.get() + kShift;
  }
}

Outcome Scene::Execute(const PhaseOne& plan, PhaseTwo run) {
  Materialize();
  const int64_t skew = random_.OneIn(3) ? random_.Between(0, 31) * 2 + 1 : 0;
  aclOpExecutor* repeatable = nullptr;
  const PhaseOne plan_and_move = [&](uint64_t* size, aclOpExecutor** executor) {
    const aclnnStatus status = plan(size, executor);
    if (status == ACL_SUCCESS) LaunchAndMove(repeatable = *executor, *size, run);
    return status;
  };
  Outcome outcome = Launch(rebinding ? plan_and_move : plan, run, skew, [&] { UploadBlocks(); });
  if (repeatable != nullptr) RequireSuccess(aclDestroyAclOpExecutor(repeatable), "aclDestroyAclOpExecutor");
  for (Block& block : blocks_)
    if (block.memory) block.after = Download(block.device, block.before.size());
  return outcome;
}

void Scene::RequireGuardsIntact(bool outputs_may_change) const {
  for (size_t b = 0; b < blocks_.size(); ++b) {
    const Block& block = blocks_[b];
    Bytes expected = block.before;
    for (const Operand& operand : operands_) {
      if (operand.block != b || !operand.written || !outputs_may_change) continue;
      ForEachRun(operand, [&](int64_t, int64_t byte, int64_t length) {
        std::memcpy(&expected[byte], &block.after[byte], length);
      });
    }
    if (expected == block.after) continue;
    const auto byte =
        std::mismatch(expected.begin(), expected.end(), block.after.begin()).first - expected.begin();
    Require(false, "byte ", byte, " of block ", b, " must not change, but did");
  }
}

Outcome Scene::Run(const PhaseOne& plan, PhaseTwo run) {
  Outcome outcome = Execute(plan, run);
  Require(outcome.status == ACL_SUCCESS, "the synchronize returned ", outcome.status, ": ", outcome.message);
  RequireGuardsIntact(true);
  const bool empty = std::all_of(operands_.begin(), operands_.end(), [](const Operand& operand) {
    return !operand.written || Count(operand.shape) == 0;
  });
  Require(!empty || allows_idle_workspace_ || outcome.workspace_size == 0,
          "an empty call asked for a workspace");
  return outcome;
}

std::string Scene::RunToFault(const PhaseOne& plan, PhaseTwo run) {
  const Outcome outcome = Execute(plan, run);
  Require(outcome.status == ACL_ERROR_RT_AICPU_EXCEPTION, "expected a data fault, but got ", outcome.status);
  RequireSuccess(aclrtSynchronizeStream(TestStream()), "a second synchronize");
  RequireGuardsIntact(false);
  return outcome.message;
}

HostTensor Scene::Before(const Operand& operand) const {
  return Gather(operand, blocks_[operand.block].before);
}

HostTensor Scene::After(const Operand& operand) const {
  HostTensor values = Gather(operand, blocks_[operand.block].after);
  if (digest) {
    const std::string_view bytes(reinterpret_cast<const char*>(values.Cell(0)),
                                 values.size() * values.info().bytes);
    digest = *digest * 0x100000001b3 + std::hash<std::string_view>()(bytes);
  }
  return values;
}

testing::AssertionResult Scene::Check(const std::string& description,
                                      const std::function<void()>& body) const {
  try {
    body();
    return testing::AssertionSuccess();
  } catch (const std::runtime_error& error) {
    const CallerMode mode = CurrentCallerMode();
    std::string text = Text(error.what(), "\n  FOOTHILL_TEST_SEED=", SuiteSeed(), ", rounding mode ",
                            mode.rounding, ", flush to zero ", mode.flush_to_zero, "\n  ", description);
    for (const Operand& operand : operands_) {
      text += Text("\n  ", operand.name, ": ", Info(operand.type).name, operand.shape, ", strides ",
                   operand.strides, ", block ", operand.block, " from byte ", operand.low_byte);
    }
    return testing::AssertionFailure() << text;
  }
}

uint64_t DigestOf(const std::function<void()>& body) {
  digest = 0;
  body();
  return *std::exchange(digest, std::nullopt);
}

void WithRebinding(const std::function<void()>& body) {
  rebinding = true;
  body();
  rebinding = false;
}

}  // namespace foothill::test
