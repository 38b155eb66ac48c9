// Entry points of the older single-operator API. Its descriptors hold their values, but no operator runs.
#include <fmt/ranges.h>

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "acl/acl_op_compiler.h"
#include "api/arguments.h"
#include "core/view.h"

using namespace foothill;

struct aclDataBuffer {
  void* data;
  size_t size;
};

struct aclTensorDesc {
  int32_t type;
  int32_t format;
  std::vector<int64_t> dims;
  std::string name = {};
  int32_t placement = ACL_MEMTYPE_DEVICE;
};

struct aclopAttr {
  using Value =
      std::variant<bool, int64_t, float, std::string, DType, std::vector<bool>, std::vector<int64_t>,
                   std::vector<float>, std::vector<std::string>, std::vector<std::vector<int64_t>>>;

  std::map<std::string, Value> values;
};

namespace {

// It may be null.
aclError DestroyDescriptor(const auto* descriptor) {
  NoteDestroyed(descriptor);
  delete descriptor;
  return ACL_SUCCESS;
}

template <class T>
std::span<const T> Counted(int count, const char* count_name, const T* values, const char* name) {
  if (count < 0) Fail(ACL_ERROR_INVALID_PARAM, "{} is {}; it may not be negative", count_name, count);
  return {count > 0 ? Given(values, name) : values, static_cast<size_t>(count)};
}

template <class Item, class T>
std::vector<Item> ListOf(std::span<const T> values) {
  return {values.begin(), values.end()};
}

std::vector<int64_t> Dims(int count, const int64_t* dims) {
  return ListOf<int64_t>(Counted(count, "numDims", dims, "dims"));
}

template <class Make>
aclError SetAttribute(const char* call, aclopAttr* attr, const char* name, const Make& make) {
  return Guard(call, [&] { Given(attr, "attr")->values.insert_or_assign(Given(name, "attrName"), make()); });
}

template <class Item, class T>
aclError SetList(const char* call, aclopAttr* attr, const char* name, int count, const T* values) {
  return SetAttribute(call, attr, name,
                      [&] { return ListOf<Item>(Counted(count, "numValues", values, "values")); });
}

// `bits` for each element, in whole bytes.
size_t BytesOf(const aclTensorDesc* desc, size_t bits) {
  if (desc == nullptr) return 0;
  for (const int64_t size : desc->dims) {
    if (size < 0 || __builtin_mul_overflow(bits, size, &bits)) return 0;
  }
  return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

std::string Describe(const aclTensorDesc* desc) {
  if (desc == nullptr) return "null";
  return fmt::format("{}{}{} {}", desc->name, desc->name.empty() ? "" : "=", DType{desc->type},
                     ToString(desc->dims));
}

template <class T>
std::string Describe(const T& value) {
  return fmt::format("{}", value);
}

template <class T>
std::string Describe(const std::vector<T>& list) {
  std::string text;
  for (const T& item : list) text += (text.empty() ? "" : ", ") + Describe(item);
  return "[" + text + "]";
}

std::string DescribeCall(std::span<const aclTensorDesc* const> inputs, const aclopAttr* attr) {
  std::vector<std::string> parts;
  for (const aclTensorDesc* input : inputs) parts.push_back(Describe(input));
  if (attr != nullptr) {
    for (const auto& [name, value] : attr->values)
      parts.push_back(name + "=" + std::visit([](const auto& any) { return Describe(any); }, value));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

aclDataBuffer* aclCreateDataBuffer(void* data, size_t size) {
  return CreateDescriptor(__func__, [&] { return new aclDataBuffer{data, size}; });
}

aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) { return DestroyDescriptor(dataBuffer); }

void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) {
  return dataBuffer != nullptr ? dataBuffer->data : nullptr;
}

size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) {
  return dataBuffer != nullptr ? dataBuffer->size : 0;
}

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims, aclFormat format) {
  return CreateDescriptor(__func__, [&] {
    return new aclTensorDesc{NumberOf(dataType), NumberOf(format), Dims(numDims, dims)};
  });
}

void aclDestroyTensorDesc(const aclTensorDesc* desc) { DestroyDescriptor(desc); }

void aclSetTensorDescName(aclTensorDesc* desc, const char* name) {
  Guard(__func__, [&] { Given(desc, "desc")->name = Given(name, "name"); });
}

aclError aclSetTensorFormat(aclTensorDesc* desc, aclFormat format) {
  return Guard(__func__, [&] { Given(desc, "desc")->format = NumberOf(format); });
}

aclError aclSetTensorPlaceMent(aclTensorDesc* desc, aclMemType memType) {
  return Guard(__func__, [&] {
    Given(desc, "desc")->placement = RequireEnum(memType, ACL_MEMTYPE_HOST_COMPILE_INDEPENDENT, "memType");
  });
}

aclError aclSetTensorShape(aclTensorDesc* desc, int numDims, const int64_t* dims) {
  return Guard(__func__, [&] { Given(desc, "desc")->dims = Dims(numDims, dims); });
}

const char* aclGetTensorDescName(aclTensorDesc* desc) { return desc != nullptr ? desc->name.c_str() : ""; }

aclDataType aclGetTensorDescType(const aclTensorDesc* desc) {
  return desc != nullptr ? BitCast<aclDataType>(desc->type) : ACL_DT_UNDEFINED;
}

aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  return desc != nullptr ? BitCast<aclFormat>(desc->format) : ACL_FORMAT_UNDEFINED;
}

size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) { return desc != nullptr ? desc->dims.size() : 0; }

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize) {
  return Guard(__func__, [&] {
    Given(dimSize, "dimSize");
    if (index >= Given(desc, "desc")->dims.size())
      Fail(ACL_ERROR_INVALID_PARAM, "index is {}, but desc has shape {}", index, ToString(desc->dims));
    *dimSize = desc->dims[index];
  });
}

size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) { return BytesOf(desc, 8); }

size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
  if (desc == nullptr) return 0;
  if (desc->type == ACL_INT4 || desc->type == ACL_UINT1) return BytesOf(desc, desc->type == ACL_INT4 ? 4 : 1);
  return BytesOf(desc, 8 * aclDataTypeSize(aclGetTensorDescType(desc)));
}

aclopAttr* aclopCreateAttr() {
  return CreateDescriptor(__func__, [] { return new aclopAttr; });
}

void aclopDestroyAttr(const aclopAttr* attr) { DestroyDescriptor(attr); }

aclError aclopSetAttrBool(aclopAttr* attr, const char* attrName, uint8_t attrValue) {
  return SetAttribute(__func__, attr, attrName, [&] { return attrValue != 0; });
}

aclError aclopSetAttrInt(aclopAttr* attr, const char* attrName, int64_t attrValue) {
  return SetAttribute(__func__, attr, attrName, [&] { return attrValue; });
}

aclError aclopSetAttrFloat(aclopAttr* attr, const char* attrName, float attrValue) {
  return SetAttribute(__func__, attr, attrName, [&] { return attrValue; });
}

aclError aclopSetAttrString(aclopAttr* attr, const char* attrName, const char* attrValue) {
  return SetAttribute(__func__, attr, attrName, [&] { return std::string(Given(attrValue, "attrValue")); });
}

aclError aclopSetAttrDataType(aclopAttr* attr, const char* attrName, aclDataType attrValue) {
  return SetAttribute(__func__, attr, attrName, [&] { return DType{NumberOf(attrValue)}; });
}

aclError aclopSetAttrListBool(aclopAttr* attr, const char* attrName, int numValues, const uint8_t* values) {
  return SetList<bool>(__func__, attr, attrName, numValues, values);
}

aclError aclopSetAttrListInt(aclopAttr* attr, const char* attrName, int numValues, const int64_t* values) {
  return SetList<int64_t>(__func__, attr, attrName, numValues, values);
}

aclError aclopSetAttrListFloat(aclopAttr* attr, const char* attrName, int numValues, const float* values) {
  return SetList<float>(__func__, attr, attrName, numValues, values);
}

aclError aclopSetAttrListString(aclopAttr* attr, const char* attrName, int numValues, const char** values) {
  return SetAttribute(__func__, attr, attrName, [&] {
    std::vector<std::string> list;
    for (const char* value : Counted(numValues, "numValues", values, "values"))
      list.emplace_back(Given(value, "a member of values"));
    return list;
  });
}

aclError aclopSetAttrListListInt(aclopAttr* attr, const char* attrName, int numLists, const int* numValues,
                                 const int64_t* const values[]) {
  return SetAttribute(__func__, attr, attrName, [&] {
    std::vector<std::vector<int64_t>> lists;
    for (const int count : Counted(numLists, "numLists", numValues, "numValues")) {
      const int64_t* list = Given(values, "values")[lists.size()];
      lists.push_back(ListOf<int64_t>(Counted(count, "a member of numValues", list, "a member of values")));
    }
    return lists;
  });
}

aclError aclopCompileAndExecute(const char* opType, int numInputs, const aclTensorDesc* const inputDesc[],
                                const aclDataBuffer* const /*inputs*/[], int /*numOutputs*/,
                                const aclTensorDesc* const /*outputDesc*/[],
                                aclDataBuffer* const /*outputs*/[], const aclopAttr* attr,
                                aclopEngineType /*engineType*/, aclopCompileType /*compileFlag*/,
                                const char* /*opPath*/, aclrtStream /*stream*/) {
  return Guard(__func__, [&] {
    Given(opType, "opType");
    Fail(ACL_ERROR_FEATURE_UNSUPPORTED,
         "cannot run {}: Foothill has no operator compiler, so call an aclnn operator instead; the call was "
         "{}({})",
         opType, opType, DescribeCall(Counted(numInputs, "numInputs", inputDesc, "inputDesc"), attr));
  });
}
