// Entry points for descriptors.
#include "plan/descriptors.h"

#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/observer.h"

using namespace foothill;

namespace {

template <class T>
T* Present(T* pointer, const char* name) {
  return NotNull<ACLNN_ERR_PARAM_NULLPTR>(pointer, name);
}

// Null stands for an array of nothing.
template <class T>
std::span<const T> Items(const T* values, uint64_t count, const char* name) {
  if (count > PTRDIFF_MAX / sizeof(uint64_t)) throw std::bad_alloc();
  return {count > 0 ? Present(values, name) : values, count};
}

template <class Array, class T>
Array* CreateArray(const char* call, const T* values, uint64_t size) {
  return CreateDescriptor(call, [&] {
    const std::span<const T> items = Items(values, size, "value");
    return new Array{{items.begin(), items.end()}};
  });
}

// An executor may still hold a tensor.
void Dispose(const aclTensor* tensor) { Release(*tensor); }
void Dispose(const auto* descriptor) { delete descriptor; }

// It may be null.
template <class Descriptor>
aclnnStatus Destroy(const char* call, const Descriptor* descriptor) {
  if (descriptor == nullptr) return ACLNN_SUCCESS;
  constexpr auto kDispose = [](const void* any) { Dispose(static_cast<const Descriptor*>(any)); };
  if (Observer* observer = ActiveObserver())
    return Guard(call, [&] { observer->Retire(call, descriptor, kDispose); });
  kDispose(descriptor);
  return ACLNN_SUCCESS;
}

// A member that is listed twice is destroyed once.
template <class List>
aclnnStatus DestroyList(const char* call, const List* list) {
  if (list == nullptr) return ACLNN_SUCCESS;
  aclnnStatus status = Guard(call, [&] { NoteUsed(call, {"the list"}, list); });
  if (status != ACLNN_SUCCESS) return status;
  auto members = std::move(const_cast<List*>(list)->items);
  std::sort(members.begin(), members.end(), std::less<>());
  members.erase(std::unique(members.begin(), members.end()), members.end());
  for (const auto* member : members) status = std::max(status, Destroy(call, member));
  return std::max(status, Destroy(call, list));
}

template <class Descriptor>
Descriptor* Live(const char* call, Descriptor* descriptor, const char* name = "tensor") {
  return NoteUsed(call, {name}, Present(descriptor, name));
}

template <class Array>
aclnnStatus GetSize(const char* call, const Array* array, uint64_t* size) {
  return Guard(call, [&] { *Present(size, "size") = Live(call, array, "the descriptor")->items.size(); });
}

aclnnStatus GetList(const char* call, const aclTensor* tensor,
                    std::span<const int64_t> (aclTensor::*part)() const, int64_t** values, uint64_t* count) {
  return Guard(call, [&] {
    const std::span<const int64_t> list = (Live(call, tensor)->*part)();
    Present(values, "values");
    Present(count, "count");
    *values = new int64_t[list.size()];
    std::copy(list.begin(), list.end(), *values);
    *count = list.size();
  });
}

}  // namespace

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return CreateDescriptor(__func__, [&] {
    return new aclTensor(Items(viewDims, viewDimsNum, "viewDims"), stride, offset, DType{NumberOf(dataType)},
                         NumberOf(format), Items(storageDims, storageDimsNum, "storageDims"), tensorData);
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return CreateDescriptor(__func__, [&] {
    Scalar scalar{DType{NumberOf(dataType)}};
    std::memcpy(scalar.bytes, Present(value, "value"),
                kAllTypes.Has(scalar.dtype) ? SizeOf(scalar.dtype) : 0);
    return new aclScalar{scalar};
  });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return CreateArray<aclIntArray>(__func__, value, size);
}

aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return CreateArray<aclFloatArray>(__func__, value, size);
}

aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return CreateArray<aclBoolArray>(__func__, value, size);
}

aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return CreateArray<aclTensorList>(__func__, value, size);
}

aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return CreateArray<aclScalarList>(__func__, value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return Destroy(__func__, tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return Destroy(__func__, scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) { return DestroyList(__func__, array); }
aclnnStatus aclDestroyScalarList(const aclScalarList* array) { return DestroyList(__func__, array); }

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return GetSize(__func__, array, size);
}

aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return GetSize(__func__, array, size);
}

aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return GetSize(__func__, array, size);
}

aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
  return GetSize(__func__, tensorList, size);
}

aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
  return GetSize(__func__, scalarList, size);
}

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** values, uint64_t* count) {
  const aclnnStatus status = GetList(__func__, tensor, &aclTensor::shape, values, count);
  if (status == ACLNN_SUCCESS && tensor->found.length != FoundLength::kUnknown)
    (*values)[tensor->found.axis] = tensor->found.length;
  return status;
}

aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** values, uint64_t* count) {
  return GetList(__func__, tensor, &aclTensor::storage_shape, values, count);
}

aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** values, uint64_t* count) {
  return GetList(__func__, tensor, &aclTensor::strides, values, count);
}

aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return Guard(__func__, [&, call = __func__] { *Present(offset, "offset") = Live(call, tensor)->offset; });
}

// These two copy bytes, because the number may be none that the enum can hold.
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return Guard(__func__, [&, call = __func__] {
    std::memcpy(Present(format, "format"), &Live(call, tensor)->format, sizeof(*format));
  });
}

aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return Guard(__func__, [&, call = __func__] {
    std::memcpy(Present(dataType, "dataType"), &Live(call, tensor)->dtype, sizeof(*dataType));
  });
}

aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return Guard(__func__, [&, call = __func__] { *Present(addr, "addr") = Live(call, tensor)->data; });
}

aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return Guard(__func__, [&, call = __func__] { Live(call, tensor)->data = Present(addr, "addr"); });
}
