// The older single-operator API.
#include <acl/acl_op_compiler.h>

#include "harness.h"

namespace foothill::test {
namespace {

TEST(SingleOperator, ADataBufferHoldsItsAddressAndSize) {
  int word = 0;
  aclDataBuffer* buffer = aclCreateDataBuffer(&word, size_t{5} << 32);
  EXPECT_EQ(aclGetDataBufferAddr(buffer), &word);
  EXPECT_EQ(aclGetDataBufferSizeV2(buffer), size_t{5} << 32);
  EXPECT_OK(aclDestroyDataBuffer(buffer));
  EXPECT_EQ(aclGetDataBufferAddr(nullptr), nullptr);
  EXPECT_EQ(aclGetDataBufferSizeV2(nullptr), 0U);
}

TEST(SingleOperator, ATensorDescHoldsCopiesOfItsValues) {
  Ints dims = {2, 3, 5};
  aclTensorDesc* desc = aclCreateTensorDesc(ACL_FLOAT16, 3, dims.data(), ACL_FORMAT_NCL);
  dims = {7, -1, INT64_MAX};
  int64_t size = 0;
  EXPECT_EQ(aclGetTensorDescType(desc), ACL_FLOAT16);
  EXPECT_EQ(aclGetTensorDescFormat(desc), ACL_FORMAT_NCL);
  EXPECT_EQ(aclGetTensorDescNumDims(desc), 3U);
  EXPECT_EQ(aclGetTensorDescElementCount(desc), 30U);
  EXPECT_EQ(aclGetTensorDescSize(desc), 60U);
  EXPECT_OK(aclGetTensorDescDimV2(desc, 2, &size));
  EXPECT_EQ(size, 5);
  EXPECT_REFUSED(aclGetTensorDescDimV2(desc, 3, &size), ACL_ERROR_INVALID_PARAM);

  aclSetTensorDescName(desc, std::string(40, 'x').c_str());
  EXPECT_EQ(aclGetTensorDescName(desc), std::string(40, 'x'));
  EXPECT_OK(aclSetTensorFormat(desc, ACL_FRACTAL_Z_3D));
  EXPECT_EQ(aclGetTensorDescFormat(desc), ACL_FRACTAL_Z_3D);
  EXPECT_OK(aclSetTensorPlaceMent(desc, ACL_MEMTYPE_HOST));
  const auto size_with = [&](int rank, const int64_t* first) {
    EXPECT_OK(aclSetTensorShape(desc, rank, first));
    return aclGetTensorDescSize(desc);
  };
  EXPECT_EQ(size_with(0, nullptr), 2U);
  EXPECT_EQ(size_with(2, dims.data()), 0U);
  EXPECT_EQ(size_with(1, &dims[2]), 0U);
  EXPECT_EQ(size_with(1, dims.data()), 14U);
  EXPECT_REFUSED(aclSetTensorShape(desc, -1, dims.data()), ACL_ERROR_INVALID_PARAM);
  aclDestroyTensorDesc(desc);

  desc = aclCreateTensorDesc(ACL_INT4, 1, dims.data(), ACL_FORMAT_ND);
  EXPECT_EQ(aclGetTensorDescSize(desc), 4U);
  aclDestroyTensorDesc(desc);
  EXPECT_EQ(aclCreateTensorDesc(ACL_FLOAT, 1, nullptr, ACL_FORMAT_ND), nullptr);
  EXPECT_EQ(aclGetTensorDescNumDims(nullptr), 0U);
}

TEST(SingleOperator, RunningOneFailsAndNamesTheCall) {
  const Ints dims = {2, 3};
  const uint8_t flags[] = {1, 0};
  const float halves[] = {0.5F};
  const char* words[] = {"%s{}"};
  const int lengths[] = {2, 0};
  const int64_t* const lists[] = {dims.data(), nullptr};
  aclTensorDesc* input = aclCreateTensorDesc(ACL_FLOAT, 2, dims.data(), ACL_FORMAT_ND);
  aclopAttr* attr = aclopCreateAttr();
  EXPECT_OK(aclopSetAttrInt(attr, "a", 1));
  EXPECT_OK(aclopSetAttrBool(attr, "a", 2));
  EXPECT_OK(aclopSetAttrInt(attr, "b", -4));
  EXPECT_OK(aclopSetAttrFloat(attr, "c", 0.25F));
  EXPECT_OK(aclopSetAttrString(attr, "d", "same"));
  EXPECT_OK(aclopSetAttrDataType(attr, "e", ACL_BF16));
  EXPECT_OK(aclopSetAttrListBool(attr, "f", 2, flags));
  EXPECT_OK(aclopSetAttrListInt(attr, "g", 2, dims.data()));
  EXPECT_OK(aclopSetAttrListFloat(attr, "h", 1, halves));
  EXPECT_OK(aclopSetAttrListString(attr, "i", 1, words));
  EXPECT_OK(aclopSetAttrListListInt(attr, "j", 2, lengths, lists));
  EXPECT_REFUSED(aclopSetAttrInt(attr, nullptr, 1), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclopSetAttrInt(nullptr, "k", 1), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclopSetAttrListInt(attr, "k", 1, nullptr), ACL_ERROR_INVALID_PARAM);

  EXPECT_EQ(aclopCompileAndExecute("MatMulV2", 1, &input, nullptr, 0, nullptr, nullptr, attr, ACL_ENGINE_SYS,
                                   ACL_COMPILE_SYS, nullptr, nullptr),
            ACL_ERROR_FEATURE_UNSUPPORTED);
  EXPECT_TRUE(Mentions(TakeMessage(),
                       {"aclnn",
                        "MatMulV2(FLOAT [2, 3], a=true, b=-4, c=0.25, d=same, e=BF16, f=[true, false], "
                        "g=[2, 3], h=[0.5], i=[%s{}], j=[[2, 3], []])"}));
  aclopDestroyAttr(attr);
  aclDestroyTensorDesc(input);
}

}  // namespace
}  // namespace foothill::test
