#include "support/call.h"

#include <algorithm>
#include <limits>

#include "aclnn/opdev/op_errno.h"

namespace foothill::test {
namespace {

constexpr int64_t kSlotBytes = 16384;  // The room for each tensor.

struct Staged {
  Bytes content;
  DeviceMemory memory;
  Handles handles;
};

Staged Stage(const Call& call, uint8_t fill) {
  Staged staged;
  staged.content.assign((call.arguments.size() + 1) * kSlotBytes, fill);
  staged.memory = Allocate(staged.content.size());
  std::map<std::string, uint8_t*> addresses;
  uint8_t* slot = staged.memory.get();
  for (const Argument& argument : call.arguments) {
    addresses[argument.name] = slot += kSlotBytes;
    if (argument.quirks.holds_ones && fill == 0) {
      const HostTensor one = Scalar(argument.type, 1);
      const auto first = staged.content.begin() + (slot - staged.memory.get()) - one.info().bytes;
      for (int64_t i = 0; i < kSlotBytes / 2; ++i) first[i] = one.Cell(0)[i % one.info().bytes];
    }
    uint8_t* data = argument.same_address_as.empty() ? slot : addresses.at(argument.same_address_as);
    if (argument.role == Role::kScalar) {
      staged.handles.scalars[argument.name] =
          argument.null ? nullptr : MakeScalar(Scalar(argument.type, argument.value));
    } else {
      staged.handles.tensors[argument.name] =
          argument.null
              ? nullptr
              : MakeTensor(argument.type, argument.shape, argument.strides, argument.offset, argument.storage,
                           argument.null_data ? nullptr : data + argument.byte_shift, argument.format);
    }
  }
  Upload(staged.memory.get(), staged.content);
  return staged;
}

testing::AssertionResult Attempt(const Call& call, const std::function<void()>& body) {
  try {
    body();
    return testing::AssertionSuccess();
  } catch (const std::runtime_error& error) {
    std::string text = Text(call.name, ": ", error.what());
    for (const Argument& argument : call.arguments)
      text += Text("\n  ", argument.name, ": ", Info(argument.type).name, argument.shape);
    return testing::AssertionFailure() << text;
  }
}

testing::AssertionResult RefusedWith(aclnnStatus code, const Call& call,
                                     const std::vector<std::string>& words) {
  return Attempt(call, [&] {
    const Staged staged = Stage(call, 0x5a);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    RecentMessage();
    const aclnnStatus status = call.plan(staged.handles, &size, &executor);
    const std::string message = RecentMessage();
    Require(status == code, "phase one returned ", status, ", not ", code, ": ", message);
    Require(executor == nullptr, "a refusal gave an executor");
    Require(message.starts_with(call.name + ": "), "the message does not start with the operator: ", message);
    for (const std::string& word : words)
      Require(message.find(word) != std::string::npos, "the message lacks '", word, "': ", message);
    RequireSuccess(aclrtSynchronizeStream(TestStream()), "aclrtSynchronizeStream");
    Require(Download(staged.memory.get(), staged.content.size()) == staged.content,
            "a refusal wrote to a tensor");
  });
}

// Phase one takes tensors with no data. Phase two refuses each in turn, until all have an address. A list's
// members keep theirs, since they are destroyed with it after phase one.
testing::AssertionResult TakesAddressesLate(const Call& valid) {
  return Attempt(valid, [&] {
    Call call = valid;
    for (Argument& argument : call.arguments) argument.null_data = !argument.name.ends_with(']');
    const Staged staged = Stage(call, 0);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    RequireSuccess(call.plan(staged.handles, &size, &executor), "phase one");
    RequireSuccess(aclSetAclOpExecutorRepeatable(executor), "aclSetAclOpExecutorRepeatable");
    const DeviceMemory workspace = Allocate(size + 1);
    uint8_t* slot = staged.memory.get();
    for (const Argument& argument : call.arguments) {
      slot += kSlotBytes;
      if (argument.role == Role::kScalar || argument.null || !argument.null_data) continue;
      const aclnnStatus status = call.run(workspace.get(), size, executor, TestStream());
      const std::string message = RecentMessage();
      const bool is_refused =
          status == ACLNN_ERR_PARAM_INVALID && message.find("data is null") != std::string::npos;
      Require(is_refused, "with no data for ", argument.name, ", phase two returned ", status, ": ", message);
      RequireSuccess(aclSetTensorAddr(executor, 0, staged.handles.tensors.at(argument.name).get(), slot),
                     "aclSetTensorAddr");
    }
    RequireSuccess(call.run(workspace.get(), size, executor, TestStream()), "phase two");
    RequireSuccess(aclrtSynchronizeStream(TestStream()), "aclrtSynchronizeStream");
    RequireSuccess(aclDestroyAclOpExecutor(executor), "aclDestroyAclOpExecutor");
  });
}

void ExpectNullsRefused(const Call& valid) {
  // A null wins over any other fault, so try each with every tensor broken too.
  Call broken = valid;
  for (Argument& argument : broken.arguments) argument.format = ACL_FORMAT_FRACTAL_NZ;
  for (const Call& base : {valid, broken}) {
    for (const Argument& argument : base.arguments) {
      Call call = base;
      call[argument.name].null = true;
      if ((argument.optional || argument.quirks.is_needed_by_a_flag) && argument.format != ACL_FORMAT_ND)
        continue;
      EXPECT_TRUE(argument.optional ? Accepted(call) : RefusedAsNull(call, argument.name));
    }
    Call call = base;
    call.plan = [&](const Handles& h, uint64_t*, aclOpExecutor** executor) {
      return base.plan(h, nullptr, executor);
    };
    EXPECT_TRUE(RefusedAsNull(call, "workspaceSize"));
    call.plan = [&](const Handles& h, uint64_t* size, aclOpExecutor**) {
      return base.plan(h, size, nullptr);
    };
    EXPECT_TRUE(RefusedAsNull(call, "executor"));
  }
}

void ExpectViewRules(const Call& valid, const Argument& tensor) {
  const auto expect = [&](bool accepted, const std::string& rule,
                          const std::function<void(Argument&)>& change) {
    Call call = valid;
    change(call[tensor.name]);
    EXPECT_TRUE(accepted ? Accepted(call) : Refused(call, {tensor.name})) << tensor.name << ": " << rule;
  };
  const int64_t count = Count(tensor.shape);
  const size_t rank = tensor.shape.size();
  expect(true, "storage of the view's shape", [&](Argument& a) { a.storage = a.shape; });
  expect(true, "a negative offset into undeclared storage", [&](Argument& a) { a.offset = -1; });
  expect(false, "storage one short", [&](Argument& a) { a.storage = {count - 1}; });
  for (const int64_t offset : {-1, 1}) {
    expect(offset > 0 && tensor.quirks.storage_may_omit_offset, "an offset that leaves the storage",
           [&](Argument& a) {
             a.storage = {count};
             a.offset = offset;
           });
  }
  if (rank > 0) expect(false, "a negative size", [&](Argument& a) { a.shape[0] = -a.shape[0]; });
  expect(false, "an offset that overflows",
         [&](Argument& a) { a.offset = std::numeric_limits<int64_t>::max(); });
  const int64_t alignment = Info(tensor.type).ComponentBytes();
  if (alignment > 1)
    expect(tensor.quirks.may_be_misaligned, "misaligned data",
           [&](Argument& a) { a.byte_shift = alignment / 2; });
  if (count > 1) {
    expect(false, "negative strides that leave the storage", [&](Argument& a) {
      a.storage = {count};
      a.strides = Shape(rank, -1);
    });
    for (const int64_t stride : {std::numeric_limits<int64_t>::max(), std::numeric_limits<int64_t>::min()})
      expect(false, "an extent that overflows", [&](Argument& a) { a.strides = Shape(rank, stride); });
    expect(tensor.role == Role::kInput, "a zero stride", [&](Argument& a) {
      a.strides = DenseStrides(a.shape);
      a.strides[std::max_element(a.shape.begin(), a.shape.end()) - a.shape.begin()] = 0;
    });
  }
  if (std::ranges::count_if(tensor.shape, [](int64_t size) { return size > 1; }) > 1)
    expect(tensor.role == Role::kInput, "rows that overlap",
           [&](Argument& a) { a.strides = Shape(rank, 1); });
  for (const aclFormat format : {ACL_FORMAT_NCHW, ACL_FORMAT_NHWC, ACL_FORMAT_HWCN, ACL_FORMAT_NDHWC,
                                 ACL_FORMAT_NCDHW, ACL_FORMAT_NC, ACL_FORMAT_NCL})
    expect(format != ACL_FORMAT_NHWC || !tensor.quirks.refuses_nhwc, Text("plain format ", format),
           [&](Argument& a) { a.format = format; });
  for (const aclFormat format : {ACL_FORMAT_NC1HWC0, ACL_FORMAT_FRACTAL_Z, ACL_FORMAT_NC1HWC0_C04,
                                 ACL_FORMAT_FRACTAL_NZ, ACL_FORMAT_NDC1HWC0, ACL_FRACTAL_Z_3D})
    expect(format == ACL_FORMAT_FRACTAL_NZ && tensor.quirks.may_be_fractal_nz, Text("tiled format ", format),
           [&](Argument& a) { a.format = format; });
  for (const Argument& earlier : valid.arguments) {
    if (earlier.name == tensor.name) break;
    if (earlier.role != Role::kOutput || tensor.role != Role::kOutput) continue;
    for (const int64_t offset : {int64_t{0}, 1 - count}) {
      const bool may_share = earlier.name == tensor.quirks.may_overlap ||
                             (earlier.name == tensor.quirks.may_be_the_same_as && offset == 0);
      expect(may_share, "an element of another output", [&](Argument& a) {
        a.same_address_as = earlier.name;
        a.offset = offset;
      });
    }
  }
}

}  // namespace

Argument& Call::operator[](const std::string& argument) {
  const auto found =
      std::find_if(arguments.begin(), arguments.end(), [&](const Argument& a) { return a.name == argument; });
  Require(found != arguments.end(), name, " has no argument ", argument);
  return *found;
}

Call Call::WithType(const std::string& argument, aclDataType type) const {
  Call call = *this;
  call[argument].type = type;
  return call;
}

Call Call::WithShape(const std::string& argument, const Shape& shape) const {
  Call call = *this;
  call[argument].shape = shape;
  return call;
}

testing::AssertionResult Accepted(const Call& call) {
  return Attempt(call, [&] {
    const Staged staged = Stage(call, 0);
    const Outcome outcome = Launch(
        [&](uint64_t* size, aclOpExecutor** executor) { return call.plan(staged.handles, size, executor); },
        call.run);
    Require(outcome.status == ACL_SUCCESS, "the synchronize returned ", outcome.status, ": ",
            outcome.message);
  });
}

testing::AssertionResult Refused(const Call& call, const std::vector<std::string>& words) {
  return RefusedWith(ACLNN_ERR_PARAM_INVALID, call, words);
}

testing::AssertionResult RefusedAsNull(const Call& call, const std::string& argument) {
  return RefusedWith(ACLNN_ERR_PARAM_NULLPTR, call, {argument});
}

void ExpectTypes(const Call& valid, const std::vector<std::string>& arguments,
                 const std::vector<aclDataType>& allowed) {
  std::vector<aclDataType> types = NumericTypes();
  types.insert(types.end(), ExoticTypes().begin(), ExoticTypes().end());
  for (const aclDataType type : types) {
    Call call = valid;
    for (const std::string& argument : arguments) call[argument].type = type;
    const bool accepted = std::find(allowed.begin(), allowed.end(), type) != allowed.end();
    EXPECT_TRUE(accepted ? Accepted(call) : Refused(call, {arguments[0]}))
        << arguments[0] << " of type " << type;
  }
}

void ExpectCommonRules(const Call& valid) {
  ASSERT_TRUE(Accepted(valid));
  ExpectNullsRefused(valid);
  EXPECT_TRUE(TakesAddressesLate(valid));
  for (const Argument& argument : valid.arguments)
    if (argument.role != Role::kScalar) ExpectViewRules(valid, argument);
}

}  // namespace foothill::test
