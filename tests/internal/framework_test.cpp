// The operator framework and the plan's builder, on operators that exist only here.
#include <gtest/gtest.h>

#include <chrono>
#include <deque>

#include "acl/acl.h"
#include "aclnnop/aclnn_foreach_mul_scalar_v2.h"
#include "core/view_algebra.h"
#include "cuda/kernels.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

#define PROTOTYPE(name, ...)                                                                 \
  extern "C" aclnnStatus aclnn##name##GetWorkspaceSize(__VA_ARGS__, uint64_t* workspaceSize, \
                                                       aclOpExecutor** executor)

PROTOTYPE(EveryKind, const aclTensor* maybe, const aclTensorList* list, const aclScalarList* scalars,
          const aclIntArray* ints, const aclFloatArray* floats, const aclBoolArray* bools, char* text,
          aclDataType dtype, float number, int8_t small, int p0, int p1, int p2, int p3, int p4, int p5,
          int p6, int p7, int p8, int p9, int p10, int p11, int p12, int p13, int p14, int p15, int p16,
          int p17, int p18, int p19, int p20, int p21, int p22, int p23, int p24, int p25, int p26, int p27,
          aclTensor* out);
PROTOTYPE(ClearThenCopy, const aclTensor* self, aclTensor* out);
PROTOTYPE(InplaceClearThenCopy, aclTensor* selfRef);
PROTOTYPE(GatherThenFill, const aclTensor* self, const aclTensor* index, aclTensor* out, aclTensor* flag);
PROTOTYPE(ThroughTemporaries, const aclTensor* self, int64_t turns, aclTensor* out);
PROTOTYPE(Mistaken, const aclTensor* self, int64_t mistake, aclTensor* out);

namespace foothill {
namespace {

std::string seen;

constexpr auto PlanEveryKind = [](PlanBuilder& /*plan*/, const std::optional<Tensor>& maybe,
                                  const TensorList& list, const ScalarList& scalars,
                                  const std::optional<Ints>& ints, std::span<const float> floats,
                                  std::span<const uint8_t> bools, std::string_view text, DType dtype,
                                  float number, int8_t small, const auto&... rest) {
  seen = fmt::format("{} {} {} {} {} {} {} {} {} {}", maybe.has_value(), list.members.back().name,
                     scalars.members.back().name, ints ? ToString(*ints) : "none", floats[0], bools[0], text,
                     dtype, number, small);
  seen += fmt::format(" {}", std::get<sizeof...(rest) - 2>(std::tie(rest...)));
};

// Wrong, unless the builder sees to it that `self` is read first.
void PlanClearThenCopy(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  AddFill(plan, out, Number(0));
  plan.Copy(Flip(self, 0), out);
}

void PlanGatherThenFill(PlanBuilder& plan, const Tensor& self, const Tensor& index, const Tensor& out,
                        const Tensor& flag) {
  plan.Add<GatherKernel>(self, index, out, 0);
  plan.Add<GatherKernel>(self, Broadcast(Select(index, 0, 0), index.shape), out, 0);
  AddFill(plan, flag, Number(1));
}

void PlanThroughTemporaries(PlanBuilder& plan, const Tensor& self, int64_t turns, const Tensor& out) {
  for (; turns > 0; --turns)
    plan.Produce(out, DType::kDouble, [&](const View& wide) { plan.Copy(self, wide); });
}

void PlanMistaken(PlanBuilder& plan, const Tensor& self, int64_t mistake, const Tensor& out) {
  if (mistake == 0) AddFill(plan, self, Number(0));
  if (mistake == 1) plan.Copied(out, DType::kFloat);
  View escaped;
  plan.Produce(out, DType::kDouble, [&](const View& wide) { plan.Copy(self, escaped = wide); });
  if (mistake == 2) plan.Copy(escaped, out);
  if (mistake == 3) plan.Copy(plan.Before(out), Flip(out, 0));
}

}  // namespace

FOOTHILL_OPERATOR(EveryKind, PlanEveryKind, OptionalIn(maybe, kAllTypes, {.fractal_nz = true}), In(list),
                  Value(scalars), OptionalValue(ints), Value(floats), Value(bools), Value(text), Value(dtype),
                  Value(number), Value(small), Value(p0), Value(p1), Value(p2), Value(p3), Value(p4),
                  Value(p5), Value(p6), Value(p7), Value(p8), Value(p9), Value(p10), Value(p11), Value(p12),
                  Value(p13), Value(p14), Value(p15), Value(p16), Value(p17), Value(p18), Value(p19),
                  Value(p20), Value(p21), Value(p22), Value(p23), Value(p24), Value(p25), Value(p26),
                  Value(p27), OptionalOut(out))
FOOTHILL_OPERATOR(ClearThenCopy, PlanClearThenCopy, In(self), Out(out))
FOOTHILL_OPERATOR(InplaceClearThenCopy, InPlace(PlanClearThenCopy), InOut(selfRef))
FOOTHILL_OPERATOR(GatherThenFill, PlanGatherThenFill, In(self), In(index), Out(out), Out(flag))
FOOTHILL_OPERATOR(ThroughTemporaries, PlanThroughTemporaries, In(self), Value(turns), Out(out))
FOOTHILL_OPERATOR(Mistaken, PlanMistaken, In(self), Value(mistake), Out(out))

namespace {

using Numbers = std::vector<int64_t>;

// Without the checker, a tensor on the CPU may lie in any memory.
class Framework : public testing::Test {
 protected:
  Framework() { EXPECT_EQ(aclrtSetDevice(0), ACL_SUCCESS); }
  ~Framework() override {
    for (const aclTensor* tensor : tensors_) aclDestroyTensor(tensor);
    for (const aclTensorList* list : lists_) aclDestroyTensorList(list);
    aclrtResetDevice(0);
  }

  static aclTensor* NewTensor(int64_t* data, int64_t count, int64_t stride = 1,
                              aclFormat format = ACL_FORMAT_ND) {
    return aclCreateTensor(&count, 1, ACL_INT64, &stride, 0, format, nullptr, 0, data);
  }
  aclTensor* Over(int64_t* data, int64_t count, aclFormat format = ACL_FORMAT_ND) {
    return tensors_.emplace_back(NewTensor(data, count, 1, format));
  }
  aclTensor* Over(Numbers& numbers) { return Over(numbers.data(), std::ssize(numbers)); }

  // Member i has `count` elements `stride` apart, from data + i * pitch on.
  aclTensorList* ListOver(int64_t* data, int64_t members, int64_t pitch, int64_t count = 1,
                          int64_t stride = 1) {
    std::vector<aclTensor*> all(members);
    for (int64_t i = 0; i < members; ++i) all[i] = NewTensor(data + i * pitch, count, stride);
    return lists_.emplace_back(aclCreateTensorList(all.data(), all.size()));
  }

  // The first status that is not success, the synchronize's included.
  template <class PhaseOne, class... Arguments>
  int Call(PhaseOne phase_one, decltype(&aclnnMistaken) phase_two, Arguments... arguments) {
    aclOpExecutor* executor = nullptr;
    if (const int status = phase_one(arguments..., &workspace_size_, &executor)) return status;
    std::vector<std::byte> workspace(workspace_size_);
    if (const int status = phase_two(workspace.data(), workspace_size_, executor, nullptr)) return status;
    return aclrtSynchronizeStream(nullptr);
  }

  uint64_t workspace_size_ = 0;

 private:
  std::vector<aclTensor*> tensors_;
  std::vector<aclTensorList*> lists_;
};

#define CALL(name, ...) Call(aclnn##name##GetWorkspaceSize, aclnn##name, __VA_ARGS__)

TEST_F(Framework, ThirtyNineArgumentsOfEveryKind) {
  Numbers data = {1, 2, 3};
  const float half = 0.5F;
  const bool yes = true;
  const aclScalar* scalar = aclCreateScalar(data.data(), ACL_INT64);
  const aclScalarList* scalars = aclCreateScalarList(&scalar, 1);
  const aclIntArray* ints = aclCreateIntArray(data.data(), 3);
  const aclFloatArray* floats = aclCreateFloatArray(&half, 1);
  const aclBoolArray* bools = aclCreateBoolArray(&yes, 1);
  char layout[] = "BNSD";
  const auto call = [&](const aclTensor* maybe, const aclIntArray* optional_ints, char* text) {
    return CALL(EveryKind, maybe, ListOver(data.data(), 3, 1), scalars, optional_ints, floats, bools, text,
                ACL_BF16, 1.5F, -2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
                21, 22, 23, 24, 25, 26, 27, nullptr);
  };
  EXPECT_EQ(kEveryKindSignature.parameters.size(), 39);
  EXPECT_EQ(call(nullptr, nullptr, layout), ACL_SUCCESS);
  EXPECT_EQ(seen, "false list[2] scalars[0] none 0.5 1 BNSD BF16 1.5 -2 27");
  EXPECT_EQ(call(Over(data.data(), 3, ACL_FORMAT_FRACTAL_NZ), ints, layout), ACL_SUCCESS);
  EXPECT_EQ(seen, "true list[2] scalars[0] [1, 2, 3] 0.5 1 BNSD BF16 1.5 -2 27");
  EXPECT_EQ(call(Over(data.data(), 3, ACL_FORMAT_FRACTAL_Z), ints, layout), ACLNN_ERR_PARAM_INVALID);
  EXPECT_EQ(call(nullptr, ints, nullptr), ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_STREQ(aclGetRecentErrMsg(), "aclnnEveryKind: text is null");

  EXPECT_EQ(Kind<const aclScalarList*>::Describe(scalars), "[INT64 1]");
  EXPECT_EQ(Kind<const aclFloatArray*>::Describe(floats), "[0.5]");
  EXPECT_EQ(Kind<const aclBoolArray*>::Describe(bools), "[true]");
  aclDestroyScalarList(scalars);
  aclDestroyIntArray(ints);
  aclDestroyFloatArray(floats);
  aclDestroyBoolArray(bools);
}

TEST_F(Framework, DescriptionsStayShortAndOnOneLine) {
  Numbers data(20);
  EXPECT_EQ(Kind<const char*>::Describe("a\n\x1b\"b"), R"("a\x0a\x1b\x22b")");
  EXPECT_EQ(Kind<Nullable<const aclTensor*>>::Describe({nullptr}), "null");
  EXPECT_TRUE(
      Kind<const aclTensorList*>::Describe(ListOver(data.data(), 20, 1)).ends_with("INT64 [1], and 4 more]"));
}

TEST_F(Framework, AnInputIsCopiedFirstOnlyIfAnEarlierStepWouldOverwriteIt) {
  Numbers data = {1, 2, 3, 0, 0, 0};
  EXPECT_EQ(CALL(ClearThenCopy, Over(data.data(), 3), Over(&data[3], 3)), ACL_SUCCESS);
  EXPECT_EQ(workspace_size_, 0);
  EXPECT_EQ(CALL(ClearThenCopy, Over(data.data(), 3), Over(&data[1], 3)), ACL_SUCCESS);
  EXPECT_EQ(data, (Numbers{1, 3, 2, 1, 2, 1}));
  EXPECT_EQ(CALL(InplaceClearThenCopy, Over(data)), ACL_SUCCESS);
  EXPECT_EQ(data, (Numbers{1, 2, 1, 2, 3, 1}));
}

TEST_F(Framework, NoStepRunsAfterAFault) {
  Numbers self = {5, 6};
  Numbers index = {1, 2};
  Numbers out = {0, 0};
  Numbers flag = {0};
  EXPECT_EQ(CALL(GatherThenFill, Over(self), Over(index), Over(out), Over(flag)), kDataFault);
  EXPECT_EQ(RecentErrorKind(), ErrorKind::kIndex);
  EXPECT_EQ(out, (Numbers{0, 0}));
  EXPECT_EQ(flag[0], 0);
  index[1] = 0;
  EXPECT_EQ(CALL(GatherThenFill, Over(self), Over(index), Over(out), Over(flag)), ACL_SUCCESS);
  EXPECT_EQ(out, (Numbers{6, 6}));
  EXPECT_EQ(flag[0], 1);
}

TEST_F(Framework, TemporariesAreReused) {
  Numbers self(1000, 7);
  Numbers out(1000);
  EXPECT_EQ(CALL(ThroughTemporaries, Over(self), 1, Over(out)), ACL_SUCCESS);
  const uint64_t once = workspace_size_;
  EXPECT_GE(once, 8000);
  EXPECT_EQ(CALL(ThroughTemporaries, Over(self), 9, Over(out)), ACL_SUCCESS);
  EXPECT_EQ(workspace_size_, once);
  EXPECT_EQ(out, self);
}

TEST_F(Framework, APlannersMistakesAreCaught) {
  Numbers self(4);
  Numbers out(4);
  const char* const words[] = {"writes to an input", "before writing it", "outside its scope",
                               "before it has bound"};
  for (int64_t mistake = 0; mistake < 4; ++mistake) {
    EXPECT_EQ(CALL(Mistaken, Over(self), mistake, Over(out)), ACL_ERROR_RT_INTERNAL_ERROR);
    EXPECT_NE(std::string_view(aclGetRecentErrMsg()).find(words[mistake]), std::string_view::npos) << mistake;
  }
  EXPECT_EQ(CALL(Mistaken, Over(self), 4, Over(out)), ACL_SUCCESS);
}

// Up to 7 members the builder tries every pair, and among over a thousand interleaved ones it stops looking.
TEST_F(Framework, ListsThatOverlap) {
  int64_t two = 2;
  aclScalar* scalar = aclCreateScalar(&two, ACL_INT64);
  for (const int64_t members : {7, 8, 1024, 1100, 20000}) {
    Numbers data(2 * members + 1, 1);
    int64_t* first = data.data();
    EXPECT_EQ(CALL(ForeachMulScalarV2, ListOver(first, members, 1), scalar, ListOver(first, members, 1)),
              ACL_SUCCESS);
    EXPECT_EQ(workspace_size_, 0);
    // Each result lands on the next member.
    EXPECT_EQ(CALL(ForeachMulScalarV2, ListOver(first, members, 1), scalar, ListOver(first + 1, members, 1)),
              ACL_SUCCESS);
    EXPECT_EQ(std::count(data.begin(), data.end(), 4), members);

    std::fill(data.begin(), data.end(), 1);
    const auto columns = [&] { return ListOver(first, members, 1, 2, members); };
    EXPECT_EQ(CALL(ForeachMulScalarV2, columns(), scalar, columns()), ACL_SUCCESS);
    EXPECT_EQ(workspace_size_ > 0, members > 1024);
    EXPECT_EQ(std::count(data.begin(), data.end(), 2), 2 * members);

    EXPECT_EQ(CALL(ForeachMulScalarV2, columns(), scalar, ListOver(first, members, 0, 2)),
              ACLNN_ERR_PARAM_INVALID);
  }
  aclDestroyScalar(scalar);
}

TEST(CudaKernels, OneThatTheBackEndLacksIsRefused) {
  struct NewKernel {};
  try {
    cuda::NeedsOf(NewKernel());
    ADD_FAILURE() << "it was accepted";
  } catch (const Error& refusal) {
    EXPECT_EQ(refusal.code(), ACLNN_ERR_PARAM_INVALID);
    EXPECT_NE(std::string_view(refusal.what()).find("FOOTHILL_BACKEND=cpu"), std::string_view::npos);
  }
}

}  // namespace
}  // namespace foothill
