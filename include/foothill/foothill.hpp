// Owning handles, a one-call launch and repeatable executors, for C++17 and later.
//
// It uses nothing but the standard aclnn API, so the same code runs on an Ascend NPU. As there, freeing waits
// for no stream: synchronize before a tensor that queued work uses goes out of scope.
#ifndef FOOTHILL_FOOTHILL_HPP_
#define FOOTHILL_FOOTHILL_HPP_

#include <acl/acl.h>
#include <aclnn/acl_meta.h>

#include <complex>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace foothill {  // NOLINT(modernize-concat-nested-namespaces): C++17 cannot nest an inline one.
inline namespace v1 {

class Error : public std::runtime_error {
 public:
  Error(int code, const std::string& message)
      : std::runtime_error(message + " (error " + std::to_string(code) + ")"), code_(code) {}
  int code() const { return code_; }

 private:
  int code_;
};

// Throws an Error with the library's message, unless `code` is success.
inline void check(int code) {
  if (code == ACL_SUCCESS) return;
  const char* message = aclGetRecentErrMsg();
  throw Error(code, message != nullptr ? message : "an ACL call failed");
}

// The aclDataType of a C++ type. FLOAT16 and BF16 have none: give their bits as uint16_t, and name the type.
template <class T>
constexpr aclDataType data_type_of() {
  if constexpr (std::is_same_v<T, bool>) {
    return ACL_BOOL;
  } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
    return sizeof(T) == 1 ? ACL_INT8 : sizeof(T) == 2 ? ACL_INT16 : sizeof(T) == 4 ? ACL_INT32 : ACL_INT64;
  } else if constexpr (std::is_integral_v<T>) {
    return sizeof(T) == 1   ? ACL_UINT8
           : sizeof(T) == 2 ? ACL_UINT16
           : sizeof(T) == 4 ? ACL_UINT32
                            : ACL_UINT64;
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return sizeof(T) == 4 ? ACL_FLOAT : ACL_DOUBLE;
  } else {
    static_assert(std::is_same_v<T, std::complex<float>> || std::is_same_v<T, std::complex<double>>,
                  "this type has no aclDataType");
    return sizeof(T) == 8 ? ACL_COMPLEX64 : ACL_COMPLEX128;
  }
}

namespace detail {

template <auto destroy>
struct Deleter {
  template <class T>
  void operator()(T* handle) const {
    destroy(handle);
  }
};

template <class T, auto destroy>
using Owned = std::unique_ptr<T, Deleter<destroy>>;

// Takes what a creator returned.
template <class T>
T* created(T* descriptor) {
  if (descriptor == nullptr) check(ACL_ERROR_BAD_ALLOC);
  return descriptor;
}

// Null for no bytes.
inline Owned<void, aclrtFree> allocate(size_t bytes) {
  void* memory = nullptr;
  if (bytes > 0) check(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  return Owned<void, aclrtFree>(memory);
}

// std::vector<bool> holds bits, and a tensor bytes.
template <class T>
using Stored = std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>;

}  // namespace detail

// Sets a device on this thread for as long as it lives. Make it before the other objects.
class Device {
 public:
  explicit Device(int32_t id = 0) : id_(id) {
    // It is left initialised, since other code in the process may rely on that.
    static const bool initialised = [] {
      const aclError code = aclInit(nullptr);
      if (code != ACL_ERROR_REPEAT_INITIALIZE) check(code);
      aclGetRecentErrMsg();
      return true;
    }();
    static_cast<void>(initialised);
    check(aclrtSetDevice(id));
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() { aclrtResetDevice(id_); }

 private:
  int32_t id_;
};

class Event {
 public:
  Event() {
    aclrtEvent event = nullptr;
    // Of this kind, it is complete until its first record, so a loop may begin by waiting for it.
    check(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE));
    event_.reset(event);
  }

  void synchronize() const { check(aclrtSynchronizeEvent(get())); }
  aclrtEvent get() const { return event_.get(); }

 private:
  detail::Owned<void, aclrtDestroyEvent> event_;
};

// A stream, and the workspace that its launches share. One thread at a time may use it.
class Stream {
 public:
  Stream() {
    aclrtStream stream = nullptr;
    check(aclrtCreateStream(&stream));
    stream_.reset(stream);
  }
  Stream(Stream&&) = default;
  Stream& operator=(Stream&&) = delete;
  ~Stream() {
    if (stream_) aclrtSynchronizeStream(get());
  }

  // Throws if a kernel found a fault in its data.
  void synchronize() const { check(aclrtSynchronizeStream(get())); }
  void record(const Event& event) const { check(aclrtRecordEvent(event.get(), get())); }
  void wait(const Event& event) const { check(aclrtStreamWaitEvent(get(), event.get())); }
  aclrtStream get() const { return stream_.get(); }

  // Growing it synchronizes, because queued work may be using the old one.
  void* workspace(size_t bytes) {
    if (bytes > workspace_bytes_) {
      if (workspace_) synchronize();
      workspace_bytes_ = 0;
      workspace_.reset();
      workspace_ = detail::allocate(bytes);
      workspace_bytes_ = bytes;
    }
    return workspace_.get();
  }

 private:
  detail::Owned<void, aclrtDestroyStream> stream_;
  detail::Owned<void, aclrtFree> workspace_;
  size_t workspace_bytes_ = 0;
};

class Scalar {
 public:
  template <class T>
  explicit Scalar(T value, aclDataType type = data_type_of<T>()) {
    if (aclDataTypeSize(type) != sizeof(T))
      throw Error(ACL_ERROR_INVALID_PARAM, "foothill::Scalar: the value's size is not the type's");
    scalar_.reset(detail::created(aclCreateScalar(&value, type)));
  }

  aclScalar* get() const { return scalar_.get(); }
  operator aclScalar*() const { return get(); }

 private:
  detail::Owned<aclScalar, aclDestroyScalar> scalar_;
};

// A dense tensor, with its device memory.
class Tensor {
 public:
  // Its elements are not initialised.
  Tensor(std::vector<int64_t> shape, aclDataType type)
      : shape_(std::move(shape)), type_(type), bytes_(aclDataTypeSize(type)) {
    if (bytes_ == 0) refuse("the type has no whole number of bytes");
    std::vector<int64_t> strides(shape_.size());
    for (size_t axis = shape_.size(); axis-- > 0;) {
      const auto length = static_cast<size_t>(shape_[axis]);
      if (shape_[axis] < 0 || (length > 0 && bytes_ > PTRDIFF_MAX / length))
        refuse("a size is negative, or the shape is too large");
      strides[axis] = static_cast<int64_t>(size());
      bytes_ *= length;
    }
    memory_ = detail::allocate(bytes_);
    tensor_.reset(detail::created(aclCreateTensor(shape_.data(), shape_.size(), type, strides.data(), 0,
                                                  ACL_FORMAT_ND, shape_.data(), shape_.size(), data())));
  }

  // `values` are in row-major order.
  template <class T>
  Tensor(std::vector<int64_t> shape, const std::vector<T>& values, aclDataType type = data_type_of<T>())
      : Tensor(std::move(shape), type) {
    if (values.size() != size())
      refuse("the shape has " + std::to_string(size()) + " elements, but there are " +
             std::to_string(values.size()) + " values");
    if (sizeof(T) != aclDataTypeSize(type)) refuse("the values' size is not the type's");
    if constexpr (std::is_same_v<T, bool>) {
      upload(std::vector<uint8_t>(values.begin(), values.end()).data());
    } else {
      upload(values.data());
    }
  }

  // A 1-d tensor.
  template <class T>
  explicit Tensor(const std::vector<T>& values) : Tensor({static_cast<int64_t>(values.size())}, values) {}

  // Synchronizes the stream that writes the tensor, and then copies it. FLOAT16 and BF16 come as uint16_t.
  template <class T>
  std::vector<T> to_vector(const Stream& writer) const {
    const bool half_bits = std::is_same_v<T, uint16_t> && (type_ == ACL_FLOAT16 || type_ == ACL_BF16);
    if (data_type_of<T>() != type_ && !half_bits)
      refuse("to_vector was asked for another type than the tensor's");
    writer.synchronize();
    std::vector<detail::Stored<T>> values(size());
    if (bytes_ > 0) check(aclrtMemcpy(values.data(), bytes_, data(), bytes_, ACL_MEMCPY_DEVICE_TO_HOST));
    if constexpr (std::is_same_v<T, bool>) {
      return {values.begin(), values.end()};
    } else {
      return values;
    }
  }

  const std::vector<int64_t>& shape() const { return shape_; }
  aclDataType type() const { return type_; }
  size_t size() const { return bytes_ / aclDataTypeSize(type_); }
  void* data() const { return memory_.get(); }
  aclTensor* get() const { return tensor_.get(); }
  operator aclTensor*() const { return get(); }

 private:
  [[noreturn]] static void refuse(const std::string& reason) {
    throw Error(ACL_ERROR_INVALID_PARAM, "foothill::Tensor: " + reason);
  }

  void upload(const void* values) const {
    if (bytes_ > 0) check(aclrtMemcpy(data(), bytes_, values, bytes_, ACL_MEMCPY_HOST_TO_DEVICE));
  }

  std::vector<int64_t> shape_;
  aclDataType type_;
  size_t bytes_;
  detail::Owned<void, aclrtFree> memory_;
  detail::Owned<aclTensor, aclDestroyTensor> tensor_;
};

// Some of a Tensor's elements, in any layout. The Tensor keeps the memory, and must outlive it.
class View {
 public:
  // `strides` and `offset` count elements. It is the operator that refuses a view that leaves its tensor.
  View(const Tensor& base, const std::vector<int64_t>& shape, const std::vector<int64_t>& strides,
       int64_t offset = 0) {
    if (strides.size() != shape.size())
      throw Error(ACL_ERROR_INVALID_PARAM, "foothill::View: there is not one stride for each axis");
    const auto storage = static_cast<int64_t>(base.size());
    tensor_.reset(detail::created(aclCreateTensor(shape.data(), shape.size(), base.type(), strides.data(),
                                                  offset, ACL_FORMAT_ND, &storage, 1, base.data())));
  }

  aclTensor* get() const { return tensor_.get(); }
  operator aclTensor*() const { return get(); }

 private:
  detail::Owned<aclTensor, aclDestroyTensor> tensor_;
};

// The elements from `begin` up to but not including `end` along `axis`.
inline View slice(const Tensor& base, size_t axis, int64_t begin, int64_t end) {
  std::vector<int64_t> shape = base.shape();
  if (axis >= shape.size() || begin < 0 || begin > end || end > shape[axis])
    throw Error(ACL_ERROR_INVALID_PARAM, "foothill::slice: the axis or the range is not in the tensor");
  std::vector<int64_t> strides(shape.size(), 1);
  for (size_t i = shape.size() - 1; i > 0; --i) strides[i - 1] = strides[i] * shape[i];
  shape[axis] = end - begin;
  return {base, shape, strides, begin * strides[axis]};
}

namespace detail {

// A number becomes a Scalar where the operator takes one.
template <class Parameter, class Argument>
decltype(auto) pass(const Argument& argument) {
  if constexpr (std::is_same_v<Parameter, const aclScalar*> &&
                !std::is_convertible_v<const Argument&, Parameter>) {
    return Scalar(argument);
  } else {
    return argument;
  }
}

template <class PhaseOne, class PhaseTwo, class... Passed>
void run_both_phases(Stream& stream, PhaseOne phase_one, PhaseTwo phase_two, const Passed&... passed) {
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  check(phase_one(passed..., &bytes, &executor));
  Owned<aclOpExecutor, aclDestroyAclOpExecutor> unlaunched(executor);
  void* workspace = stream.workspace(bytes);
  check(phase_two(workspace, bytes, unlaunched.release(), stream.get()));
}

template <class Parameters, size_t... index, class PhaseOne, class PhaseTwo, class... Arguments>
void pass_and_run(std::index_sequence<index...>, Stream& stream, PhaseOne phase_one, PhaseTwo phase_two,
                  const Arguments&... arguments) {
  run_both_phases(stream, phase_one, phase_two, pass<std::tuple_element_t<index, Parameters>>(arguments)...);
}

}  // namespace detail

// Runs both phases of an operator, and returns once it is queued. The arguments are phase one's, up to
// workspaceSize; a plain number may stand for a scalar.
//
//   launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, self, true, -1, false, values, indices);
template <class... Parameters, class... Arguments>
void launch(Stream& stream, aclnnStatus (*phase_one)(Parameters...),
            aclnnStatus (*phase_two)(void*, uint64_t, aclOpExecutor*, aclrtStream),
            const Arguments&... arguments) {
  static_assert(sizeof...(Parameters) == sizeof...(Arguments) + 2,
                "give phase one's arguments, without workspaceSize and executor");
  detail::pass_and_run<std::tuple<Parameters...>>(std::index_sequence_for<Arguments...>(), stream, phase_one,
                                                  phase_two, arguments...);
}

// An operator that is planned once, and launched any number of times. It takes launch's arguments.
//
//   const Executor sort(aclnnSortGetWorkspaceSize, aclnnSort, self, true, -1, false, values, indices);
//   sort.launch(stream);
//
// It keeps a Tensor, View or Scalar that is given as a temporary. The others must outlive it.
class Executor {
 public:
  using PhaseTwo = aclnnStatus (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);

  template <class... Parameters, class... Arguments>
  Executor(aclnnStatus (*phase_one)(Parameters...), PhaseTwo phase_two, Arguments&&... arguments)
      : phase_two_(phase_two) {
    static_assert(sizeof...(Parameters) == sizeof...(Arguments) + 2,
                  "give phase one's arguments, without workspaceSize and executor");
    plan<std::tuple<Parameters...>>(std::index_sequence_for<Arguments...>(), phase_one,
                                    std::forward<Arguments>(arguments)...);
  }

  // Returns once the work is queued. It allocates only if the stream's workspace is too small.
  void launch(Stream& stream) const {
    check(phase_two_(stream.workspace(workspace_bytes_), workspace_bytes_, get(), stream.get()));
  }

  size_t workspace_bytes() const { return workspace_bytes_; }
  aclOpExecutor* get() const { return executor_.get(); }

 private:
  template <class Parameters, size_t... index, class PhaseOne, class... Arguments>
  void plan(std::index_sequence<index...>, PhaseOne phase_one, Arguments&&... arguments) {
    aclOpExecutor* executor = nullptr;
    check(phase_one(keep<std::tuple_element_t<index, Parameters>>(std::forward<Arguments>(arguments))...,
                    &workspace_bytes_, &executor));
    executor_.reset(executor);
    check(aclSetAclOpExecutorRepeatable(executor));
  }

  template <class Parameter, class Argument>
  decltype(auto) keep(Argument&& argument) {
    if constexpr (std::is_same_v<Parameter, const aclScalar*> &&
                  !std::is_convertible_v<Argument, Parameter>) {
      return keep<Parameter>(Scalar(argument));
    } else if constexpr (std::is_class_v<Argument>) {  // An lvalue's Argument is a reference.
      const auto kept = std::make_shared<Argument>(std::forward<Argument>(argument));
      kept_.push_back(kept);
      return kept->get();
    } else {
      return std::forward<Argument>(argument);
    }
  }

  PhaseTwo phase_two_;
  uint64_t workspace_bytes_ = 0;
  std::vector<std::shared_ptr<const void>> kept_;
  detail::Owned<aclOpExecutor, aclDestroyAclOpExecutor> executor_;
};

}  // namespace v1
}  // namespace foothill

#endif  // FOOTHILL_FOOTHILL_HPP_
