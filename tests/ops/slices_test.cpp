// The operators that move whole slices: faults, repeated indices and refusals.
#include "aclnnop/aclnn_gather_v2.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "ops/known.h"
#include "ops/scatter_check.h"

namespace foothill::test {
namespace {

using Slices = CpuOperators;

TEST_F(Slices, ABadIndexIsAFaultAndWritesNothing) {
  for (const aclDataType type : kIndexTypes) {
    for (const Real bad : {-2, -1, 3, INT32_MAX}) {
      for (int op = 0; op < 3; ++op) {
        if (op == 1 && bad == -1) continue;
        Scene scene(op);
        const Operand& self = scene.Input("self", Counting({3, 3}).tensor());
        const Operand& index = scene.Input("index", Vector(type, {0, 2, bad}));
        const Operand& out = scene.Output("out", ACL_INT32, {3, 3});
        EXPECT_TRUE(scene.Check(Text("operator ", op), [&] {
          const std::string message =
              op == 0 ? scene.RunToFault(Bind(aclnnGatherV2GetWorkspaceSize, &self, 1, &index, &out),
                                         aclnnGatherV2)
              : op == 1
                  ? scene.RunToFault(Bind(aclnnIndexSelectGetWorkspaceSize, &self, 1, &index, &out),
                                     aclnnIndexSelect)
                  : scene.RunToFault(Bind(aclnnInplaceIndexCopyGetWorkspaceSize, &out, 1, &index, &self),
                                     aclnnInplaceIndexCopy);
          Require(message.find(Text("index[2] is ", static_cast<int64_t>(bad))) != std::string::npos,
                  message);
        }));
      }
    }
  }
}

TEST_F(Slices, KnownValues) {
  EXPECT_TRUE(Gives("GatherV2", {Counting({2, 3}), 1, Of(ACL_INT32, {2, 1}, {2, 0})},
                    Of(ACL_INT32, {2, 2, 1}, {3, 1, 6, 4})));
  EXPECT_TRUE(Gives("IndexSelect", {Counting({2, 2}), 0, Of(ACL_INT64, {1, -1})},
                    Of(ACL_INT32, {2, 2}, {3, 4, 0, 0})));
  EXPECT_TRUE(Gives("IndexCopy", {Counting({3}), 0, Of(ACL_INT64, {2, 0, 2}), Of(ACL_INT32, {7, 8, 9})},
                    Of(ACL_INT32, {8, 2, 9})));
}

TEST_F(Slices, TheLastOfRepeatedIndicesWinsAmongThreads) {
  const Values values = {Wanted(Zeros({5, 1000}, ACL_INT64)), 0,
                         In(RandomIndex(random_, ACL_INT32, {200}, 5)),
                         In(RandomTensor(random_, ACL_INT64, {200, 1000}))};
  EXPECT_TRUE(RowNamed("InplaceIndexCopy").Try(values));
}

TEST_F(Slices, Refusals) {
  const Value index = Zeros({2}, ACL_INT64);
  EXPECT_TRUE(Refuses("IndexSelect", {Zeros({3}), 0, Zeros({1, 2}, ACL_INT64), Out(ACL_FLOAT, {2})},
                      {"index", "rank 0 to 1"}));
  EXPECT_TRUE(Refuses("GatherV2", {Zeros(Shape(8, 1)), 0, Zeros({1, 1}, ACL_INT64), Out(ACL_FLOAT, {1})},
                      {"rank above 8"}));
  EXPECT_TRUE(Refuses("IndexCopy", {Zeros({3, 4}), 0, index, Zeros({3, 4}), Out(ACL_FLOAT, {3, 4})},
                      {"source has shape [3, 4]", "[2, 4]"}));
  EXPECT_TRUE(Refuses("IndexCopy", {Zeros({3}), 0, index, Zeros({2}, ACL_BF16), Out(ACL_FLOAT, {3})},
                      {"source has type BF16"}));
}

}  // namespace
}  // namespace foothill::test
