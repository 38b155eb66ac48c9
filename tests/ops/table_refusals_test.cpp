// What every operator in the table refuses, and the workspace that it may ask for.
#include "ops/table/staged_call.h"
#include "ops/table/words.h"

namespace foothill::test {
namespace {

class Refusals : public testing::TestWithParam<Row> {
 protected:
  static const Row& row() { return GetParam(); }

  const Values values_ = row().Sample({4, 6});
  const Call call_ = AsCall(row(), values_);
};
INSTANTIATE_TEST_SUITE_P(Each, Refusals, testing::ValuesIn(RunnableRows()),
                         testing::PrintToStringParamName());

TEST_P(Refusals, CommonRules) { ExpectCommonRules(call_); }

TEST_P(Refusals, Types) {
  for (size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].accepted.empty()) continue;
    const std::string name = NameOf(row().parameters[i], values_[i].tensors.size() - 1);
    Call call = call_;
    for (Argument& argument : call.arguments) {
      if (argument.role == Role::kScalar && argument.name == name) argument.value = 1;
    }
    ExpectTypes(call, {name}, values_[i].accepted);
  }
}

TEST_P(Refusals, NullArraysAndLists) {
  for (size_t i = 0; i < values_.size(); ++i) {
    const auto& [name, kind, is_unsigned] = row().parameters[i];
    if ((kind != Kind::kInts && kind != Kind::kBools && kind != Kind::kTensorList && kind != Kind::kString) ||
        values_[i].optional)
      continue;
    Row with_null = row();
    with_null.phase_one = [&](const uint64_t* words, uint64_t* size, aclOpExecutor** executor) {
      std::vector<uint64_t> changed(words, words + values_.size());
      changed[i] = 0;
      return row().phase_one(changed.data(), size, executor);
    };
    EXPECT_TRUE(RefusedAsNull(AsCall(with_null, values_), name));
  }
}

TEST_P(Refusals, AnOutputOfAnotherShape) {
  for (const Argument& out : call_.arguments) {
    if (out.role != Role::kOutput || out.name == call_.arguments[0].name || out.quirks.may_have_any_shape)
      continue;
    std::vector<Shape> wrong(4, out.shape);
    if (out.shape.empty()) {
      wrong = {{0}, {2}};
    } else {
      wrong[0].push_back(1);
      wrong[1].insert(wrong[1].begin(), 1);
      wrong[2].back() = 0;
      wrong[3].front() += 1;
    }
    for (const Shape& shape : wrong)
      EXPECT_TRUE(Refused(call_.WithShape(out.name, shape), {out.name, Text(shape), Text(out.shape)}));
  }
}

TEST_P(Refusals, RankIsAtMostEight) {
  for (const Argument& argument : call_.arguments) {
    if (argument.role == Role::kScalar) continue;
    EXPECT_TRUE(Refused(call_.WithShape(argument.name, Shape(9, 1)), {argument.name, "rank 9"}));
  }
}

TEST_P(Refusals, ADimOutOfRange) {
  for (size_t i = 0; i < values_.size(); ++i) {
    if (row().parameters[i].name != "dim") continue;
    for (const int64_t dim : Shape{3, -4, int64_t{1} << 32, INT64_MIN, INT64_MAX}) {
      Values values = values_;
      const bool is_list = row().parameters[i].kind == Kind::kInts;
      values[i] = is_list                                     ? Value(Shape{dim})
                  : row().parameters[i].kind == Kind::kScalar ? In(Scalar(ACL_INT64, dim))
                                                              : Value(dim);
      EXPECT_TRUE(
          Refused(AsCall(row(), values), {Text(is_list ? "dim[0] is " : "dim is ", dim), "expected -"}));
    }
  }
}

// Phase one alone. The bounds are those of the CPU's kernels.
TEST_P(Refusals, WorkspaceStaysWithinItsBound) {
  if (!RunsCpuKernels()) GTEST_SKIP();
  for (const aclDataType type : {ACL_FLOAT, ACL_BF16, ACL_INT64}) {
    const Shape shape = {60, 100};
    const StagedCall call(row().name, {.shape = shape, .type = type});
    const int64_t most = row().workspace_bytes * Count(shape) + (row().workspace_bytes > 0 ? 256 : 0);
    EXPECT_LE(call.workspace_size(), most) << Info(type).name;
  }
}

TEST(BackEnds, CudaRefusesTheOperatorsThatItLacks) {
  for (const Row& row : AllRows()) {
    if (row.on_cuda) continue;
    const Call call = AsCall(row, row.Sample({4, 6}));
    EXPECT_TRUE(RunsCpuKernels() ? Accepted(call) : Refused(call, {"CUDA", "FOOTHILL_BACKEND=cpu"}));
  }
}

}  // namespace
}  // namespace foothill::test
