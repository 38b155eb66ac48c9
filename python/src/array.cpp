// The usual arrays are read here, with no Python code run. foothill/_arrays.py deals with all others.
#include "array.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "core/overlap.h"
#include "library.h"

namespace foothill::python {
namespace {

using Code = nb::dlpack::dtype_code;

struct TypeNames {
  DType dtype;
  Code code;
  char numpy_kind;  // Or 0, where NumPy lacks the type.
};

constexpr TypeNames kTypes[] = {
    {DType::kFloat, Code::Float, 'f'},        {DType::kInt64, Code::Int, 'i'},
    {DType::kDouble, Code::Float, 'f'},       {DType::kFloat16, Code::Float, 'f'},
    {DType::kBFloat16, Code::Bfloat, 0},      {DType::kInt8, Code::Int, 'i'},
    {DType::kInt16, Code::Int, 'i'},          {DType::kInt32, Code::Int, 'i'},
    {DType::kUint8, Code::UInt, 'u'},         {DType::kUint16, Code::UInt, 'u'},
    {DType::kUint32, Code::UInt, 'u'},        {DType::kUint64, Code::UInt, 'u'},
    {DType::kBool, Code::Bool, 'b'},          {DType::kComplex64, Code::Complex, 'c'},
    {DType::kComplex128, Code::Complex, 'c'},
};

template <class Predicate>
const TypeNames* FindType(Predicate matches) {
  const TypeNames* found = std::find_if(std::begin(kTypes), std::end(kTypes), matches);
  return found != std::end(kTypes) ? found : nullptr;
}

const TypeNames& NamesOf(DType dtype) {
  return *FindType([&](const TypeNames& type) { return type.dtype == dtype; });
}

dlpack::Type DlpackType(const TypeNames& type) {
  return {static_cast<uint8_t>(type.code), static_cast<uint8_t>(8 * SizeOf(type.dtype)), 1};
}

// What NumPy's __array_struct__ points to. It is a protocol, so the module needs none of NumPy's headers.
struct ArrayInterface {
  static constexpr int kAlignedAndNative = 0x100 | 0x200;
  static constexpr int kWriteable = 0x400;

  int two;
  int rank;
  char kind;
  int width;
  int flags;
  const int64_t* shape;
  const int64_t* byte_strides;
  void* data;
};
static_assert(sizeof(Py_intptr_t) == sizeof(int64_t));

// These references are never dropped: a static destructor would run after the interpreter has gone.
struct Peers {
  nb::handle helpers, example_of;
  nb::handle ndarray, generic, empty, array_struct;
  nb::handle numpy_types[std::size(kTypes)];
  // Null until the first tensor is seen, so that PyTorch is never imported from here.
  nb::handle torch_tensor, increment_version, requires_grad, is_conj, is_neg, storage_offset;
  const dlpack::ExchangeApi* exchange = nullptr;  // Older versions of PyTorch have none.
} peers;

nb::handle Keep(nb::object object) { return object.release(); }

void LearnTorch() {
  const nb::object torch = nb::module_::import_("torch");
  const nb::object tensor = torch.attr("Tensor");
  peers.increment_version = Keep(peers.helpers.attr("version_incrementer")(torch));
  peers.requires_grad = PyUnicode_InternFromString("requires_grad");
  peers.is_conj = Keep(tensor.attr("is_conj"));
  peers.is_neg = Keep(tensor.attr("is_neg"));
  peers.storage_offset = Keep(tensor.attr("storage_offset"));
  const nb::object capsule = nb::getattr(tensor, "__dlpack_c_exchange_api__", nb::none());
  if (PyCapsule_IsValid(capsule.ptr(), "dlpack_exchange_api") != 0) {
    const auto* api = static_cast<const dlpack::ExchangeApi*>(nb::borrow<nb::capsule>(capsule).data());
    if (api->version.major == dlpack::kMajorVersion && api->describe != nullptr) peers.exchange = api;
  }
  peers.torch_tensor = Keep(tensor);
}

bool IsInHostMemory(const dlpack::Tensor& tensor) {
  const int32_t device = tensor.device.device_type;
  return device == nb::device::cpu::value || device == nb::device::cuda_host::value ||
         device == nb::device::rocm_host::value;
}

// PyTorch describes such a tensor as lying at its own offset from null. No offset is as large as most
// addresses, which spares those the question.
bool LacksStorage(nb::handle tensor, const dlpack::Tensor& source) {
  const uintptr_t address = Address(source.data, static_cast<int64_t>(source.byte_offset));
  constexpr uintptr_t kLargestOffset = uintptr_t{1} << 46;
  return source.data == nullptr ||
         (address < kLargestOffset &&
          address == nb::cast<uintptr_t>(peers.storage_offset(tensor)) * (source.dtype.bits / 8));
}

}  // namespace

void ImportPeers() {
  const nb::object numpy = nb::module_::import_("numpy");
  peers.helpers = Keep(nb::module_::import_("foothill._arrays"));
  peers.example_of = Keep(peers.helpers.attr("example_of"));
  peers.ndarray = Keep(numpy.attr("ndarray"));
  peers.generic = Keep(numpy.attr("generic"));
  peers.empty = Keep(numpy.attr("empty"));
  peers.array_struct = PyUnicode_InternFromString("__array_struct__");
  for (const TypeNames& type : kTypes) {
    if (type.numpy_kind == 0) continue;
    const std::string name = fmt::format("{}{}", type.numpy_kind, SizeOf(type.dtype));
    peers.numpy_types[&type - kTypes] = Keep(numpy.attr("dtype")(name.c_str()));
  }
}

void ReleaseMemory::operator()(void* memory) const noexcept {
  if (bytes <= kSmallBytes) return std::free(memory);
  Library().Release(memory, bytes);
}

Memory Allocate(uint64_t bytes) {
  const bool small = bytes <= kSmallBytes;
  Memory memory(small ? std::malloc(std::max<uint64_t>(bytes, 1)) : Library().Allocate(bytes),
                ReleaseMemory{bytes});
  if (memory == nullptr) Raise(PyExc_MemoryError, "cannot allocate {} bytes", bytes);
  return memory;
}

nb::object ExampleOf(nb::handle dtype) { return peers.example_of(dtype); }

bool IsNumpyScalar(nb::handle object) {
  return PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(peers.generic.ptr())) != 0;
}

Array::Array(nb::handle object, const char* name, Access access) : name_(name) { Borrow(object, access); }

Array::Array(nb::handle out, const char* name, const Array& like, DType dtype, const Shape& shape)
    : name_(name) {
  if (out.is_none()) {
    kind_ = like.kind_;
    object_ = like.object_;
    Create(dtype, shape);
    return;
  }
  Borrow(out, Access::kWrite);
  if (this->dtype() != dtype)
    Raise(PyExc_TypeError, "{} has type {}; expected {}", name, this->dtype(), dtype);
  if (this->shape() != shape)
    Raise(PyExc_ValueError, "{} has shape {}; expected {}", name, this->shape(), shape);
}

Array::Array(const Scalar& number, const char* name) : name_(name), number_(number) {
  Describe({}, nullptr, number_.dtype, number_.bytes);
}

aclTensor Array::ViewedAs(const View& view) const {
  return {view.shape.Span(), view.strides.data(), 0, dtype(), ACL_FORMAT_ND, {}, tensor_->data};
}

bool Array::MayOverlap(const Array& other) const {
  return Intersect(tensor_->bytes, tensor_->data, other.tensor_->bytes, other.tensor_->data);
}

void Array::Borrow(nb::handle object, Access access) {
  object_ = nb::borrow(object);
  if (TryNumpy(object, access) || TryTorch(object)) return;

  const nb::object adapted = peers.helpers.attr("adapt")(object, name_, access == Access::kWrite);
  if (TryNumpy(adapted, access)) return;
  if (!PyCapsule_CheckExact(adapted.ptr()))
    Raise(PyExc_TypeError, "{} has type {}; expected {}", name_,
          nb::str(nb::getattr(adapted, "dtype")).c_str(), kAllTypes);
  kind_ = nb::cast<bool>(peers.helpers.attr("is_tensor")(object)) ? Kind::kTorch : Kind::kOther;
  if (kind_ == Kind::kTorch && !peers.torch_tensor.is_valid()) LearnTorch();
  ReadCapsule(adapted, access);
}

bool Array::TryNumpy(nb::handle object, Access access) {
  if (!object.type().is(peers.ndarray)) return false;
  keeper_ = nb::getattr(object, peers.array_struct);
  const auto& array = *static_cast<const ArrayInterface*>(nb::borrow<nb::capsule>(keeper_).data());
  const int needed =
      ArrayInterface::kAlignedAndNative | (access == Access::kWrite ? ArrayInterface::kWriteable : 0);
  const TypeNames* type = FindType([&](const TypeNames& candidate) {
    return candidate.numpy_kind == array.kind && SizeOf(candidate.dtype) == array.width;
  });
  if (type == nullptr || (array.flags & needed) != needed) return false;

  // Describe refuses a higher rank.
  const int rank = array.rank;
  PerAxis strides = {};
  for (int axis = 0; axis < std::min(rank, kMaxRank); ++axis) {
    if (array.shape[axis] > 1 && array.byte_strides[axis] % array.width != 0) return false;
    strides[axis] = array.byte_strides[axis] / array.width;
  }
  Describe({array.shape, static_cast<size_t>(rank)}, rank <= kMaxRank ? strides.data() : nullptr, type->dtype,
           array.data);
  return true;
}

bool Array::TryTorch(nb::handle object) {
  if (peers.exchange == nullptr || !object.type().is(peers.torch_tensor)) return false;
  if (nb::getattr(object, peers.requires_grad).is(Py_True) || peers.is_neg(object).is(Py_True)) return false;
  dlpack::Tensor source;
  if (peers.exchange->describe(object.ptr(), &source) != 0) {
    PyErr_Clear();
    return false;
  }
  if (!IsInHostMemory(source) || LacksStorage(object, source)) return false;
  if (source.dtype.code == static_cast<uint8_t>(Code::Complex) && peers.is_conj(object).is(Py_True))
    return false;
  kind_ = Kind::kTorch;
  Describe(source);
  return true;
}

// The capsule is held rather than consumed, so its own destructor releases the tensor.
void Array::ReadCapsule(nb::handle capsule, Access access) {
  keeper_ = nb::borrow(capsule);
  const dlpack::Tensor* source = nullptr;
  bool writable = kind_ == Kind::kTorch;  // Before version 1, DLPack could not say.
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor_versioned") != 0) {
    const auto* managed = static_cast<const dlpack::ManagedTensor*>(nb::borrow<nb::capsule>(capsule).data());
    if (managed->version.major != dlpack::kMajorVersion)
      Raise(PyExc_TypeError, "{} uses DLPack {}; expected version 1 at most", name_, managed->version.major);
    source = &managed->tensor;
    writable = (managed->flags & (dlpack::ManagedTensor::kReadOnly | dlpack::ManagedTensor::kIsCopy)) == 0;
  } else if (PyCapsule_IsValid(capsule.ptr(), "dltensor") != 0) {
    source = static_cast<const dlpack::Tensor*>(nb::borrow<nb::capsule>(capsule).data());
  } else {
    Raise(PyExc_TypeError, "{}'s __dlpack__ did not return an unused DLPack capsule", name_);
  }
  if (!IsInHostMemory(*source))
    Raise(PyExc_ValueError, "{} is on DLPack device type {}; expected the CPU", name_,
          source->device.device_type);
  if (access == Access::kWrite && !writable)
    Raise(PyExc_ValueError, "{} is read-only, or its DLPack export does not say that it may be written",
          name_);
  Describe(*source);
}

void Array::Describe(const dlpack::Tensor& source) {
  const TypeNames* type = FindType([&](const TypeNames& each) { return DlpackType(each) == source.dtype; });
  if (type == nullptr) {
    Raise(PyExc_TypeError, "{} has type {}; expected {}", name_,
          nb::str(nb::getattr(object_, "dtype", nb::str("unknown"))).c_str(), kAllTypes);
  }
  void* data = source.data != nullptr ? static_cast<std::byte*>(source.data) + source.byte_offset : nullptr;
  Describe({source.shape, static_cast<size_t>(source.ndim)}, source.strides, type->dtype, data);
  if (data == nullptr && !tensor_->bytes.empty())
    Raise(PyExc_ValueError, "{} has shape {}, but its data is null", name_, shape());
}

void Array::Describe(std::span<const int64_t> sizes, const int64_t* strides, DType dtype, void* data) {
  tensor_.emplace(sizes, strides, 0, dtype, ACL_FORMAT_ND, std::span<const int64_t>(), data);
  if (tensor_->flaw != Flaw::kNone)
    Raise(PyExc_ValueError, "{} {}", name_, DescribeFlaw(*tensor_, tensor_->flaw));
}

void Array::Create(DType dtype, const Shape& shape) {
  if (kind_ != Kind::kNumpy) {
    Describe(shape.Span(), nullptr, dtype, nullptr);
    memory_ = Allocate(tensor_->bytes.end);
    tensor_->data = memory_.get();
    return;
  }
  const nb::handle numpy_type = peers.numpy_types[&NamesOf(dtype) - kTypes];
  if (!numpy_type.is_valid())
    Raise(PyExc_TypeError, "{} would have type {}, which NumPy lacks", name_, dtype);
  nb::list sizes;
  for (const int64_t size : shape.Span()) sizes.append(size);
  Borrow(peers.empty(sizes, numpy_type), Access::kWrite);
}

nb::object Array::Finish() {
  if (memory_ != nullptr)
    return kind_ == Kind::kTorch && peers.exchange != nullptr ? HandToTorch() : HandToOther();
  // Autograd must learn that a tensor which it may have saved has changed.
  if (kind_ == Kind::kTorch) peers.increment_version(nb::make_tuple(object_));
  return object_;
}

nb::object Array::HandToTorch() {
  struct Export {
    dlpack::ManagedTensor managed;
    Memory memory;
    PerAxis shape;
    PerAxis strides;
  };
  auto* owner = new Export{{}, std::move(memory_), shape().sizes, {}};
  std::ranges::copy(tensor_->strides(), owner->strides.begin());
  owner->managed = {
      .version = {dlpack::kMajorVersion, 0},
      .context = owner,
      .deleter = [](dlpack::ManagedTensor* self) { delete static_cast<Export*>(self->context); },
      .flags = 0,
      .tensor = {.data = owner->memory.get(),
                 .device = {nb::device::cpu::value, 0},
                 .ndim = shape().rank,
                 .dtype = DlpackType(NamesOf(dtype())),
                 .shape = owner->shape.data(),
                 .strides = owner->strides.data()}};
  void* object = nullptr;
  if (peers.exchange->to_object(&owner->managed, &object) != 0) nb::raise_python_error();
  return nb::steal(static_cast<PyObject*>(object));
}

nb::object Array::HandToOther() {
  const nb::capsule owner(new Memory(std::move(memory_)),
                          [](void* memory) noexcept { delete static_cast<Memory*>(memory); });
  const std::vector<size_t> sizes(tensor_->shape().begin(), tensor_->shape().end());
  const nb::ndarray<nb::array_api> array(tensor_->data.load(), sizes.size(), sizes.data(), owner, nullptr,
                                         DlpackType(NamesOf(dtype())), nb::device::cpu::value);
  return peers.helpers.attr("convert_like")(array, object_);
}

}  // namespace foothill::python
