// Reading and writing the rows of a sort, whatever their type and strides.
#pragma once

#include "cuda/loops/divided_nest.h"
#include "cuda/loops/elements.h"
#include "kernels/sort/sort_key.h"

namespace foothill::cuda {

// `Key` is uint64_t for 8-byte elements and uint32_t for the others.
template <class Key>
class SortRows {
 public:
  // The key of a place past the row's end. None is higher, so a stable sort leaves it there.
  static constexpr Key kPadding = ~Key{0};

  SortRows(const SortKernel& kernel, const Frame& frame)
      : fibers_(MakeFibers<3>({&kernel.self, &kernel.values, &kernel.indices}, kernel.axis)),
        starts_(fibers_.starts),
        self_(frame.Data(kernel.self)),
        values_(kernel.with_values ? frame.Data(kernel.values) : nullptr),
        indices_(frame.Data<int64_t>(kernel.indices)),
        kept_(kernel.kept()),
        self_type_(kernel.self.dtype),
        values_type_(kernel.values.dtype),
        width_(static_cast<int>(SizeOf(self_type_))),
        key_(MakeKey<Key>(kernel)),
        key16_(MakeKey<uint16_t>(kernel)),
        key8_(MakeKey<uint8_t>(kernel)) {}

  FOOTHILL_HOST_DEVICE int64_t count() const { return fibers_.starts.count; }
  FOOTHILL_HOST_DEVICE int64_t length() const { return fibers_.length; }
  FOOTHILL_HOST_DEVICE int key_bits() const { return 8 * width_; }
  FOOTHILL_HOST_DEVICE Offsets<3> Start(int64_t row) const { return starts_.At(row); }
  bool AreInterleaved() const { return fibers_.AreInterleaved(0); }
  bool AreDense() const { return fibers_.strides[0] == 1; }
  bool InPlace() const { return self_ == values_; }

  // `Word` is as wide as an element.
  template <class Word>
  FOOTHILL_HOST_DEVICE const Word* FirstOf(const Offsets<3>& start) const {
    return static_cast<const Word*>(self_) + start[0];
  }

  FOOTHILL_HOST_DEVICE Key Bits(const Offsets<3>& start, int64_t i) const {
    const int64_t offset = start[0] + i * fibers_.strides[0];
    if (width_ == sizeof(Key)) return static_cast<const Key*>(self_)[offset];
    return width_ == 2 ? static_cast<const uint16_t*>(self_)[offset]
                       : static_cast<const uint8_t*>(self_)[offset];
  }

  // Only the low key_bits() order it.
  FOOTHILL_HOST_DEVICE Key KeyOf(Key bits) const {
    if (width_ == sizeof(Key)) return key_(bits);
    return width_ == 2 ? key16_(static_cast<uint16_t>(bits)) : key8_(static_cast<uint8_t>(bits));
  }

  FOOTHILL_HOST_DEVICE Key KeyAt(const Offsets<3>& start, int64_t i) const {
    return i < length() ? KeyOf(Bits(start, i)) : kPadding;
  }

  // The least key of kCount elements from `first` on, or of as many as the row has.
  template <int kCount>
  FOOTHILL_HOST_DEVICE Key LeastKey(const Offsets<3>& start, int64_t first) const {
    return width_ == sizeof(Key) ? LeastKey<kCount>(key_, start, first)
           : width_ == 2         ? LeastKey<kCount>(key16_, start, first)
                                 : LeastKey<kCount>(key8_, start, first);
  }

  // The same as Bits, given that element's key. Most keys have only one source, which spares a random read.
  FOOTHILL_HOST_DEVICE Key BitsWithKey(const Offsets<3>& start, int64_t i, Key key) const {
    Key bits = 0;
    const bool known = width_ == sizeof(Key) ? Invert(key_, key, bits)
                       : width_ == 2         ? Invert(key16_, key, bits)
                                             : Invert(key8_, key, bits);
    return known ? bits : Bits(start, i);
  }

  // Element i of the result came from `position`, and had these bits.
  FOOTHILL_HOST_DEVICE void Store(const Offsets<3>& start, int64_t i, Key bits, int64_t position) const {
    if (i >= kept_) return;
    indices_[start[2] + i * fibers_.strides[2]] = position;
    if (values_ == nullptr) return;
    const int64_t offset = start[1] + i * fibers_.strides[1];
    if (values_type_ != self_type_) {
      StoreConverted(self_type_, bits, values_type_, values_, offset);
    } else if (width_ == sizeof(Key)) {
      static_cast<Key*>(values_)[offset] = bits;
    } else if (width_ == 2) {
      static_cast<uint16_t*>(values_)[offset] = static_cast<uint16_t>(bits);
    } else {
      static_cast<uint8_t*>(values_)[offset] = static_cast<uint8_t>(bits);
    }
  }

 private:
  template <int kCount, class Word>
  FOOTHILL_HOST_DEVICE Word LeastKey(const SortKey<Word>& key_of, const Offsets<3>& start,
                                     int64_t first) const {
    constexpr int kSize = Pack<Word>::kSize;
    const int64_t stride = fibers_.strides[0];
    RawPack<Word> packs[kCount / kSize];
    FOOTHILL_UNROLL
    for (int which = 0; which < kCount / kSize; ++which) {
      const int64_t i = std::min(first + int64_t{which} * kSize, length() - 1);
      packs[which] = LoadPack<kSize>(FirstOf<Word>(start) + i * stride, stride,
                                     static_cast<int>(std::min<int64_t>(length() - i, kSize)));
    }
    auto least = static_cast<Word>(kPadding);
    FOOTHILL_UNROLL
    for (const RawPack<Word>& pack : packs) {
      FOOTHILL_UNROLL
      for (const Word bits : pack.Unpacked().items) least = std::min(least, key_of(bits));
    }
    return least;
  }

  // Whether `bits` alone have this key. Unflipped, a key is its element, or minus a negative float's
  // magnitude.
  template <class Word>
  FOOTHILL_HOST_DEVICE static bool Invert(const SortKey<Word>& key_of, Key key, Key& bits) {
    constexpr Word kSign = Word{1} << (8 * sizeof(Word) - 1);
    Word source = key_of.OfInteger(static_cast<Word>(key));
    if (!key_of.IsInteger() && (source & kSign) != 0) source = static_cast<Word>(0 - source) | kSign;
    bits = source;
    return !key_of.IsShared(source);
  }

  // Out of line: it is long and seldom used, and a thread stores many elements.
  FOOTHILL_OUT_OF_LINE FOOTHILL_HOST_DEVICE static void StoreConverted(DType from, Key bits, DType to,
                                                                       void* values, int64_t offset) {
    VisitType(from, [&](auto value) {
      if constexpr (sizeof(value) <= sizeof(Key) && !kIsComplex<decltype(value)>) {
        memcpy(&value, &bits, sizeof(value));
        StoreAs(to, values, offset, value);
      }
    });
  }

  // A key of another width than the elements' is never used, so any type will do for it.
  template <class Word>
  static SortKey<Word> MakeKey(const SortKernel& kernel) {
    return {SizeOf(kernel.self.dtype) == sizeof(Word) ? kernel.self.dtype : DType::kUint8, kernel.descending};
  }

  Fibers<3> fibers_;
  DividedNest<3> starts_;
  const void* self_;
  void* values_;  // Null if they are not wanted.
  int64_t* indices_;
  int64_t kept_;
  DType self_type_;
  DType values_type_;
  int width_;
  SortKey<Key> key_;
  SortKey<uint16_t> key16_;
  SortKey<uint8_t> key8_;
};

}  // namespace foothill::cuda
