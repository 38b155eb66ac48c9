// The loops that move and convert elements, and how CopyRun chains them.
#include <cstring>

#include "core/convert.h"
#include "cpu/device/simd.h"
#include "cpu/loops/copy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/loops/copy_run.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// `count` is at least a cache line.
void StreamBytes(const uint8_t* from, uint8_t* to, int64_t count) {
  const hn::ScalableTag<uint8_t> d;
  const int64_t begin = BytesToLine(to);
  const int64_t end = count - (count - begin) % kCacheLine;
  if (begin != 0) std::memcpy(to, from, begin);
  for (int64_t i = begin; i < end; i += LaneCount(d)) hn::Stream(hn::LoadU(d, from + i), d, to + i);
  if (end != count) std::memcpy(to + end, from + end, count - end);
}

template <size_t kWidth>
void Fill(const Element<kWidth> element, Element<kWidth>* to, int64_t count) {
  if constexpr (kWidth <= sizeof(uint64_t)) {
    const auto word =
        BitCast<hwy::UnsignedFromSize<kWidth>>(element);  // The compiler vectorises only numbers.
    for (int64_t i = 0; i < count; ++i) std::memcpy(to + i, &word, kWidth);
  } else {
    std::fill_n(to, count, element);
  }
}

// `last` is the first to be copied, and the others lie below it.
template <size_t kWidth>
void Reverse(const Element<kWidth>* HWY_RESTRICT last, Element<kWidth>* HWY_RESTRICT to, int64_t count) {
  for (int64_t i = 0; i < count; ++i) std::memcpy(to + i, last - i, kWidth);
}

template <size_t kWidth, Stores kStores>
void MoveRun(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) {
  constexpr int64_t kLeastStreamed = 256 / kWidth;
  const auto* source = static_cast<const Element<kWidth>*>(from);
  auto* target = static_cast<Element<kWidth>*>(to);
  if (to_stride != 1) {
    for (int64_t i = 0; i < count; ++i) target[i * to_stride] = source[i * from_stride];
  } else if (from_stride == 0) {
    Fill(*source, target, count);
  } else if (from_stride == -1) {
    Reverse(source, target, count);
  } else if (from_stride != 1) {
    for (int64_t i = 0; i < count; ++i) target[i] = source[i * from_stride];
  } else if (FOOTHILL_HAS_VECTORS && kStores == Stores::kStreaming && count >= kLeastStreamed) {
    StreamBytes(static_cast<const uint8_t*>(from), static_cast<uint8_t*>(to), count * kWidth);
  } else {
    std::memcpy(to, from, count * kWidth);
  }
}

CopyRun::Move MoveFor(DType type, Stores stores) {
  return VisitType(type, [=](auto zero) -> CopyRun::Move {
    return stores == Stores::kStreaming ? MoveRun<sizeof(zero), Stores::kStreaming>
                                        : MoveRun<sizeof(zero), Stores::kCached>;
  });
}

// Between float and a half type.
template <class From, class To>
void ConvertFloats(const void* from, void* to, int64_t count) {
  const hn::ScalableTag<float> d;
  const auto* source = static_cast<const From*>(from);
  auto* target = static_cast<To*>(to);
#if FOOTHILL_HAS_VECTORS
  if constexpr (std::is_same_v<To, BFloat16>) {  // Two vectors are packed for the price of one.
    const hn::ScalableTag<uint16_t> dh;
    const auto rounded = [&](int64_t i) HWY_ATTR {
      return hn::BitCast(dh, BFloat16InUpperHalves(d, hn::LoadU(d, source + i)));
    };
    for (const int64_t both = LaneCount(dh); count >= both; count -= both, source += both, target += both)
      StoreSome(hn::ConcatOdd(dh, rounded(LaneCount(d)), rounded(0)), dh, target, 1, both);
  }
#endif
  WriteRun(TagOf<To, decltype(d)>(), target, 1, count, Stores::kCached,
           [=](int64_t i, int64_t lanes)
               HWY_ATTR { return Narrow<To>(d, LoadFloats(d, source + i, 1, lanes)); });
}

// A plain loop, which the compiler vectorises.
template <class From, class To, To kConvert(From) = Convert<To, From>>
HWY_FLATTEN void ConvertEach(const void* HWY_RESTRICT from, void* HWY_RESTRICT to, int64_t count) {
  for (int64_t i = 0; i < count; ++i) static_cast<To*>(to)[i] = kConvert(static_cast<const From*>(from)[i]);
}

// The compiler would branch on each BOOL.
template <class To>
To FromBool(uint8_t bits) {
  return Convert<To>(std::min<uint8_t>(bits, 1));
}

// Few processors convert vectors of INT64. Below 2^51 in size, one shows in the low bits of 1.5 * 2^52.
template <class To, To kFromDouble(double), To kFromAny(int64_t)>
HWY_FLATTEN void ConvertInt64(const void* HWY_RESTRICT from, void* HWY_RESTRICT to, int64_t count) {
  constexpr double kBias = 0x1.8p52;
  const auto biased = [&](int64_t i) {
    return static_cast<const uint64_t*>(from)[i] + BitCast<uint64_t>(kBias);
  };
  const auto beyond = [&](int64_t i) { return (biased(i) ^ BitCast<uint64_t>(kBias)) >> 52; };
  uint64_t any_beyond = count > 0 ? beyond(0) : 0;  // Large numbers seldom come alone.
  for (int64_t i = 0, tried = any_beyond == 0 ? count : 0; i < tried; ++i) {
    any_beyond |= beyond(i);
    static_cast<To*>(to)[i] = kFromDouble(BitCast<double>(biased(i)) - kBias);
  }
  if (any_beyond != 0) ConvertEach<int64_t, To, kFromAny>(from, to, count);
}

// Only a half type that comes from, or goes to, another type than float needs two steps.
template <class From, class To>
void ChooseSteps(CopyRun::Step* steps) {
  if constexpr (std::is_same_v<From, To>) {
    return;
  } else if constexpr (kIsHalf<From>) {
    *steps = ConvertFloats<From, float>;
    ChooseSteps<float, To>(steps + 1);
  } else if constexpr (kIsHalf<To>) {
    if constexpr (std::is_same_v<From, Bool>) {
      *steps++ = ConvertEach<uint8_t, float, FromBool<float>>;
    } else if constexpr (std::is_same_v<From, int64_t>) {
      *steps++ = ConvertInt64<float, RoundToOdd<double>, RoundToOdd<int64_t>>;
    } else if constexpr (!std::is_same_v<From, float>) {
      *steps++ = ConvertEach<From, float, RoundToOdd<From>>;
    }
    *steps = ConvertFloats<float, To>;
  } else if constexpr (std::is_same_v<From, Bool>) {
    *steps = ConvertEach<uint8_t, To, FromBool<To>>;
  } else if constexpr (std::is_same_v<From, int64_t> && std::is_floating_point_v<To>) {
    *steps = ConvertInt64<To, Convert<To, double>, Convert<To, int64_t>>;
  } else if constexpr (std::is_integral_v<From> && std::is_integral_v<To>) {
    *steps = ConvertEach<From, std::make_unsigned_t<To>>;  // It wraps, so the target's sign does not matter.
  } else {
    *steps = ConvertEach<From, To>;
  }
}

CopyRun::Stages ChooseStages(DType from, DType to, Stores stores) {
  CopyRun::Stages stages{.store = MoveFor(to, stores)};
  if (from == to) return stages;
  stages.gather = MoveFor(from, Stores::kCached);
  VisitType(from, [&]<class From>(From /*zero*/) {
    VisitType(to, [&]<class To>(To /*zero*/) { ChooseSteps<From, To>(stages.steps); });
  });
  return stages;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(ChooseStages);

void FinishStores(Stores stores) {
  if (stores == Stores::kStreaming) hwy::FlushStream();
}

CopyRun::CopyRun(DType from, DType to, Stores stores)
    : stages_(HWY_DYNAMIC_DISPATCH(ChooseStages)(from, to, stores)),
      from_width_(SizeOf(from)),
      to_width_(SizeOf(to)),
      stores_(stores) {}

void CopyRun::ConvertRun(const std::byte* from, int64_t from_stride, std::byte* to, int64_t to_stride,
                         int64_t count) const {
  constexpr int64_t kBatch = 256;
  constexpr int64_t kLead = 4096;
  alignas(kCacheLine) std::byte gathered[kBatch * sizeof(Complex<double>)];
  alignas(kCacheLine) std::byte converted[kBatch * sizeof(Complex<double>)];
  const auto convert = [this](const void* source, void* target, int64_t some) {
    if (stages_.steps[1] == nullptr) return stages_.steps[0](source, target, some);
    alignas(kCacheLine) float floats[kBatch];
    stages_.steps[0](source, floats, some);
    stages_.steps[1](floats, target, some);
  };
  if (from_stride == 0) {
    convert(from, converted, 1);
    return stages_.store(converted, 0, to, to_stride, count);
  }
  const bool direct = to_stride == 1 && stores_ == Stores::kCached;
  if (direct && from_stride == 1 && stages_.steps[1] == nullptr) return convert(from, to, count);
  for (int64_t done = 0; done < count; done += kBatch) {
    const int64_t some = std::min(kBatch, count - done);
    const std::byte* source = from + done * from_stride * from_width_;
    std::byte* target = to + done * to_stride * to_width_;
    if (from_stride != 1) stages_.gather(source, from_stride, gathered, 1, some);
    if (from_stride == 1 && stores_ == Stores::kStreaming) {  // Or the memory would be idle between stages.
      for (int64_t line = 0; line < some * from_width_; line += kCacheLine)
        PrefetchAhead(source, kLead + line);
    }
    convert(from_stride != 1 ? gathered : source, direct ? target : converted, some);
    if (!direct) stages_.store(converted, 1, target, to_stride, some);
  }
}

}  // namespace foothill::cpu
#endif
