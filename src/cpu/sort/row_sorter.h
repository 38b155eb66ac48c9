// Sorts one dense row, on one thread or several.
//
// A range of the row is surveyed and then written out if it is in order already, sorted as a leaf if it fits
// in the cache, and otherwise split by the leading digit of its keys into buckets, which are ranges again.
// Every step is stable. Each split uses up at least kFewestDigitBits of the key, which bounds the depth.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/arena.h"
#include "cpu/device/thread_pool.h"
#include "cpu/sort/interleaver.h"
#include "cpu/sort/sort_call.h"

namespace foothill::cpu::sort {

// A longer row is split even if a leaf could hold it: wide keys, spread over their whole range, would tie
// often, and 8-bit keys are quicker to count.
template <class Bits>
inline constexpr int64_t kLongestUnsplitRow = sizeof(Bits) == 1   ? 512
                                              : sizeof(Bits) == 2 ? 8192
                                                                  : 4096;

// Index is an unsigned type that holds the row's length.
template <class Bits, class Index>
class RowSorter {
  using Element = Item<Bits, Index>;

 public:
  static constexpr double kNanoseconds = kNanosecondsToSort;
  static constexpr int64_t kShortestShare = 16384;  // The least of a range that is worth a thread.

  // The scratch for a row of `length` and up to `threads` threads.
  struct Layout {
    Layout(int64_t length, int threads) {
      Arena arena;
      spare = arena.Reserve(length, length > kLongestUnsplitRow<Bits> ? sizeof(Element) : sizeof(Bits));
      if (length > kLongestUnsplitRow<Bits>) {
        items = arena.Reserve<Element>(length);
        most_bins = std::min<int64_t>(std::bit_floor<uint64_t>(length / threads), 1 << kMostDigitBits);
        most_buckets = 2 * std::min(CeilDiv(length, kSmallBucket), kMostFullBuckets) + 1;
        Arena desk;
        desk.Reserve<Survey<Bits>>(1);
        counts = desk.Reserve<Index>(most_bins);
        bucket_of = desk.Reserve<uint16_t>(int64_t{1} << DigitBits(length / threads));
        bounds = desk.Reserve<Index>(kDeepest * (most_buckets + 1));
        desk_bytes = desk.size();
        desks = arena.Reserve(threads, desk_bytes);
      }
      bytes = arena.size();
    }

    int64_t spare = 0, items = 0, desks = 0, bytes = 0;
    int64_t counts = 0, bucket_of = 0, bounds = 0, desk_bytes = 0;  // Each thread has a desk.
    int64_t most_bins = 0, most_buckets = 0;
  };

  RowSorter(const SortCall<Bits>& call, const Layout& layout, std::byte* scratch, int threads)
      : loops_(call.loops),
        key_(call.key),
        length_(call.rows.length),
        layout_(layout),
        scratch_(scratch),
        threads_(threads) {}

  void Sort(const Bits* row, int64_t stride, const Output& output) {
    output_ = output;
    const Range whole = {.begin = 0, .end = length_, .depth = 0, .desk = 0, .threads = threads_};
    if (stride != 1 || static_cast<const void*>(row) == output.values) {
      Bits* copy = At<Bits>(layout_.spare);
      ForShares(whole, [&](int64_t begin, int64_t end, int) {
        CopyStrided(row + begin * stride, stride, copy + begin, 1, end - begin);
      });
      row = copy;
    }
    if (length_ <= kLongestUnsplitRow<Bits>) return SortLeaf(row, whole);
    SortRange(row, whole);
  }

 private:
  static constexpr int kFewestDigitBits = 8;
  static constexpr int kMostDigitBits = 16;
  static constexpr int kDeepest = 8 * sizeof(Bits) / kFewestDigitBits;
  static constexpr int64_t kSmallBucket = 1024;
  static constexpr int64_t kMostFullBuckets = 2048;
  static constexpr int64_t kBatch = 1024;  // Keys made at a time.

  // Elements [begin, end) of a source, which are bound for the same places of the sorted row.
  struct Range {
    int64_t size() const { return end - begin; }

    int64_t begin, end;
    int depth;    // Splits so far.
    int desk;     // The first of its threads'.
    int threads;  // Each takes a share.
  };

  // Bins are much finer than buckets, so that the buckets come out even when the keys are not.
  static int DigitBits(int64_t share) {
    return std::clamp(static_cast<int>(std::bit_width<uint64_t>(share / 16)), kFewestDigitBits,
                      kMostDigitBits);
  }

  // Small buckets are the cheapest to sort, but a split slows down once the ends of its buckets outgrow the
  // cache.
  static int64_t BucketSize(int64_t count) {
    return std::max(kSmallBucket, CeilDiv(count, kMostFullBuckets));
  }

  template <class T>
  T* At(int64_t offset) const {
    return reinterpret_cast<T*>(scratch_ + offset);
  }
  template <class T>
  T* OnDesk(int desk, int64_t offset) const {
    return At<T>(layout_.desks + desk * layout_.desk_bytes + offset);
  }
  Index* Counts(int desk) const { return OnDesk<Index>(desk, layout_.counts); }

  // A source is the row itself, or the items that a split has made.
  static Bits BitsAt(const Bits* row, int64_t i) { return row[i]; }
  static Bits BitsAt(const Element* items, int64_t i) { return items[i].bits; }
  static Index IndexAt(const Bits* /*row*/, int64_t i) { return i; }
  static Index IndexAt(const Element* items, int64_t i) { return items[i].index; }

  void Encode(const Bits* row, int64_t count, Bits* keys) const { loops_.encode(key_, row, count, keys); }
  void Encode(const Element* __restrict items, int64_t count, Bits* __restrict keys) const {
    for (int64_t i = 0; i < count; ++i) keys[i] = items[i].bits;
    loops_.encode(key_, keys, count, keys);
  }

  // Calls body(begin, end, desk) for each thread's share.
  template <class Body>
  void ForShares(const Range& range, const Body& body) const {
    if (range.threads == 1) return body(range.begin, range.end, range.desk);
    const auto edge = [&](int64_t share) { return range.begin + range.size() * share / range.threads; };
    ParallelFor(range.threads, range.threads, [&](int64_t share, int) {
      body(edge(share), edge(share + 1), range.desk + static_cast<int>(share));
      FinishStores(output_.stores);
    });
  }

  // Calls visit(first, count, digits) for each batch of elements [begin, end).
  template <class Source, class Visit>
  [[gnu::noinline]] void ForDigits(const Source* source, int64_t begin, int64_t end, Digit<Bits> digit,
                                   Visit visit) const {
    alignas(kCacheLine) Bits keys[kBatch];
    alignas(kCacheLine) uint16_t digits[kBatch];
    for (; begin < end; begin += kBatch) {
      const int64_t count = std::min(kBatch, end - begin);
      Encode(source + begin, count, keys);
      loops_.digits(digit, keys, count, digits);
      visit(begin, count, digits);
    }
  }

  // The hardware cannot follow as many streams of stores as there are buckets.
  template <class T>
  static void PrefetchNextLine(T* place) {
    __builtin_prefetch(reinterpret_cast<const char*>(place) + kCacheLine, 1);
  }

  // Writes source[from(place)] to each place of [begin, end).
  template <class Source, class From>
  [[gnu::noinline]] void Emit(const Source* source, int64_t begin, int64_t end, From from) const {
    Write(loops_, output_, begin, end, [=](int64_t first, int64_t count, Bits* bits, int64_t* indices) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < count; ++i) {
        const int64_t at = from(first + i);
        bits[i] = BitsAt(source, at);
        indices[i] = IndexAt(source, at);
      }
    });
  }

  template <class Source>
  bool EmitIfInOrder(const Source* source, const Range& range, const Survey<Bits>& survey) const {
    if (!survey.ascending && !survey.descending) return false;
    const int64_t mirror = range.begin + range.end - 1;
    ForShares(range, [&](int64_t begin, int64_t end, int) {
      if (survey.ascending) return Emit(source, begin, end, [](int64_t place) { return place; });
      Emit(source, begin, end, [mirror](int64_t place) { return mirror - place; });
    });
    return true;
  }

  template <class Source>
  [[gnu::noinline]] void SortLeaf(const Source* source, const Range& range) const {
    if (range.begin >= output_.kept) return;
    alignas(kCacheLine) Bits keys[kLongestLeaf<Bits>];
    alignas(kCacheLine) uint32_t positions[kLongestLeaf<Bits> + kWordPadding];
    Encode(source + range.begin, range.size(), keys);
    const Survey<Bits> survey = loops_.survey(keys, range.size());
    if (EmitIfInOrder(source, range, survey)) return;
    // The network needs no memory, so the next leaf can arrive meanwhile.
    PrefetchLines(source + range.end, std::min(range.size(), kSmallBucket) * sizeof(Source));
    loops_.order(keys, range.size(), survey, positions);
    Emit(source, range.begin, range.end,
         [&positions, begin = range.begin](int64_t place) { return begin + positions[place - begin]; });
  }

  template <class Source>
  [[gnu::noinline]] Survey<Bits> SurveyRange(const Source* source, const Range& range) const {
    ForShares(range, [&](int64_t begin, int64_t end, int desk) {
      alignas(kCacheLine) Bits keys[kBatch + 1];
      Survey<Bits> survey;
      for (; begin < end; begin += kBatch) {
        const int64_t count = std::min(kBatch + 1, std::min(end + 1, range.end) - begin);
        PrefetchLines(source + begin + 2 * kBatch, kBatch * sizeof(Source));
        Encode(source + begin, count, keys);
        survey.Merge(loops_.survey(keys, count));
      }
      *OnDesk<Survey<Bits>>(desk, 0) = survey;
    });
    Survey<Bits> survey;
    for (int share = 0; share < range.threads; ++share)
      survey.Merge(*OnDesk<Survey<Bits>>(range.desk + share, 0));
    return survey;
  }

  // Leaves on each desk how many of its share's keys have each digit.
  template <class Source>
  void CountDigits(const Source* source, const Range& range, Digit<Bits> digit, int64_t bins) const {
    ForShares(range, [&](int64_t begin, int64_t end, int desk) {
      Index* counts = Counts(desk);
      std::fill_n(counts, bins, 0);
      ForDigits(source, begin, end, digit, [counts](int64_t, int64_t count, const uint16_t* digits) {
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; ++i) ++counts[digits[i]];
      });
    });
  }

  template <class Source>
  void SortRange(const Source* source, const Range& range) const {
    if (range.begin >= output_.kept) return;
    const Survey<Bits> survey = SurveyRange(source, range);
    if (EmitIfInOrder(source, range, survey)) return;
    if constexpr (std::is_same_v<Source, Bits>) {
      const Digit<Bits> digit(survey, std::countr_zero<uint64_t>(layout_.most_bins));
      if (digit.exact) return SortByCounting(source, range, digit, digit(survey.highest) + 1);
    }
    const Digit<Bits> digit(survey, DigitBits(std::min(range.size() / range.threads, length_ / threads_)));
    Split(source, range, digit, digit(survey.highest) + 1);
  }

  // For a row whose keys each have a bin of their own.
  void SortByCounting(const Bits* row, const Range& range, Digit<Bits> digit, int64_t bins) const {
    CountDigits(row, range, digit, bins);
    if (range.threads > 1 && HasShortRuns(range, bins)) return SortSharesApart(row, range, digit, bins);
    Index place = 0;
    for (int64_t bin = 0; bin < bins; ++bin) {
      for (int desk = 0; desk < range.threads; ++desk) place += std::exchange(Counts(desk)[bin], place);
    }
    ForShares(range, [&](int64_t begin, int64_t end, int desk) {
      Place<true>(row, begin, end, digit, Counts(desk));
    });
    ForShares(range, [&](int64_t begin, int64_t end, int) {
      EmitCounted(row, At<Index>(layout_.items), begin, end, digit, Counts(range.threads - 1));
    });
  }

  // Whether a share has so few keys in a bin that threads would fight over the cache lines of one order.
  bool HasShortRuns(const Range& range, int64_t bins) const {
    constexpr int64_t kShortestRun = 32;
    const int64_t empty_bins = std::count(Counts(0), Counts(0) + bins, Index{0});
    return range.size() / range.threads < kShortestRun * (bins - empty_bins);
  }

  // Each thread orders its own share, and the shares are interleaved on the way out.
  void SortSharesApart(const Bits* row, const Range& range, Digit<Bits> digit, int64_t bins) const {
    ForShares(range, [&](int64_t begin, int64_t end, int desk) {
      std::exclusive_scan(Counts(desk), Counts(desk) + bins, Counts(desk), static_cast<Index>(begin));
      Place<false>(row, begin, end, digit, Counts(desk));
    });
    ForShares(range, [&](int64_t begin, int64_t end, int) {
      Interleaver<Index> order(
          {At<Index>(layout_.items), Counts(0), Counts(1) - Counts(0), bins, range.threads}, begin);
      Write(loops_, output_, begin, end, [&](int64_t, int64_t count, Bits* bits, int64_t* indices) {
        Index from[kLongestStretch + Interleaver<Index>::kBlock];
        order.Take(count, from);
        std::copy_n(from, count, indices);
        std::transform(from, from + count, bits, [row](Index at) { return row[at]; });
      });
    });
  }

  // Puts the positions [begin, end) in the order, each at the next place of its bin.
  template <bool kLongRuns>
  void Place(const Bits* row, int64_t begin, int64_t end, Digit<Bits> digit, Index* next) const {
    constexpr int kInFlight = 8;
    auto* order = At<Index>(layout_.items);
    ForDigits(row, begin, end, digit, [=](int64_t first, int64_t count, const uint16_t* digits) {
      const auto put = [=](int64_t i, Index* to) {
        *to = first + i;
        if constexpr (kLongRuns) PrefetchNextLine(to);
      };
      int64_t i = 0;
      for (; i + kInFlight <= count; i += kInFlight) {
        Index places[kInFlight];  // Found first, so that the loads of `next` do not wait behind the stores.
        for (int k = 0; k < kInFlight; ++k) places[k] = next[digits[i + k]]++;
        for (int k = 0; k < kInFlight; ++k) put(i + k, order + places[k]);
      }
      for (; i < count; ++i) put(i, order + next[digits[i]]++);
    });
  }

  // Writes row[order[place]] to each place of [begin, end). A long run of equal bits is read only once.
  void EmitCounted(const Bits* row, const Index* order, int64_t begin, int64_t end, Digit<Bits> digit,
                   const Index* bin_ends) const {
    constexpr int64_t kShortestFill = 32;
    Bits value = 0;
    int64_t run_end = begin;
    Write(loops_, output_, begin, end, [&](int64_t first, int64_t count, Bits* bits, int64_t* indices) {
      const Index* from = order + first;
      std::copy_n(from, count, indices);
      for (int64_t i = 0, stop = 0; i < count; i = stop) {
        if (first + i >= run_end) {
          value = row[from[i]];
          run_end = bin_ends[digit(key_(value))];
        }
        stop = std::min(count, std::max(run_end - first, i + kShortestFill));
        if (first + stop <= run_end && !key_.IsShared(value)) {
          std::fill(bits + i, bits + stop, Bits{value});
        } else {
          std::transform(from + i, from + stop, bits + i, [row](Index at) { return row[at]; });
        }
      }
    });
  }

  // Gathers neighbouring bins into buckets, and turns each desk's counts by bin into its first place by
  // bucket. Returns the number of buckets.
  int64_t FormBuckets(const Range& range, int64_t bins, uint16_t* bucket_of, Index* bounds) const {
    const int desks_end = range.desk + range.threads;
    const auto size_of = [&](int64_t bin) {
      int64_t size = 0;
      for (int desk = range.desk; desk < desks_end; ++desk) size += Counts(desk)[bin];
      return size;
    };
    const int64_t bucket_size = BucketSize(range.size());
    int64_t buckets = 0;
    Index place = bounds[0] = range.begin;
    for (int64_t first = 0, last = 0; first < bins; first = last) {
      int64_t size = size_of(last++);
      while (last < bins && (size += size_of(last)) <= bucket_size) ++last;
      std::fill(bucket_of + first, bucket_of + last, buckets);
      for (int desk = range.desk; desk < desks_end; ++desk) {
        Index* counts = Counts(desk);
        const Index held = std::accumulate(counts + first, counts + last, Index{0});
        counts[buckets] = std::exchange(place, place + held);
      }
      bounds[++buckets] = place;
    }
    return buckets;
  }

  template <class Source>
  void Split(const Source* source, const Range& range, Digit<Bits> digit, int64_t bins) const {
    CountDigits(source, range, digit, bins);
    auto* bucket_of = OnDesk<uint16_t>(range.desk, layout_.bucket_of);
    auto* bounds = OnDesk<Index>(range.desk, layout_.bounds) + range.depth * (layout_.most_buckets + 1);
    const int64_t buckets = FormBuckets(range, bins, bucket_of, bounds);

    auto* items = At<Element>(range.depth % 2 == 0 ? layout_.items : layout_.spare);
    ForShares(range, [&](int64_t begin, int64_t end, int desk) {
      Index* next = Counts(desk);
      ForDigits(source, begin, end, digit, [=](int64_t first, int64_t count, const uint16_t* digits) {
        // Found first, so that the loads of `next` do not wait behind the items' stores.
        Index places[kBatch];
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; ++i) places[i] = next[bucket_of[digits[i]]]++;
#pragma GCC unroll 4
        for (int64_t i = 0; i < count; ++i) {
          Element* to = items + places[i];
          to->bits = BitsAt(source, first + i);
          to->index = IndexAt(source, first + i);
          PrefetchNextLine(to);
        }
      });
    });
    SortBuckets(items, range, bounds, buckets);
  }

  // A bucket that would hold the other threads up is shared among them afterwards.
  void SortBuckets(const Element* items, const Range& range, const Index* bounds, int64_t buckets) const {
    const int64_t longest_unshared = std::max(2 * kShortestShare - 1, range.size() / range.threads / 2);
    const auto bucket = [&](int64_t number, int desk) {
      Range part = {static_cast<int64_t>(bounds[number]), static_cast<int64_t>(bounds[number + 1]),
                    range.depth + 1, desk, 1};
      if (part.size() > longest_unshared)
        part.threads = std::min<int64_t>(range.threads, part.size() / kShortestShare);
      return part;
    };
    ParallelRanges(buckets, 1, range.threads, [&](int64_t begin, int64_t end, int worker) {
      for (int64_t number = begin; number < end; ++number) {
        const Range part = bucket(number, range.desk + worker);
        if (part.size() == 0 || part.threads > 1) continue;
        part.size() <= kLongestLeaf<Bits> ? SortLeaf(items, part) : SortRange(items, part);
      }
      if (range.threads > 1) FinishStores(output_.stores);
    });
    for (int64_t number = 0; range.threads > 1 && number < buckets; ++number) {
      if (const Range part = bucket(number, range.desk); part.threads > 1) SortRange(items, part);
    }
  }

  const Loops<Bits>& loops_;
  SortKey<Bits> key_;
  int64_t length_;
  const Layout& layout_;
  std::byte* scratch_;
  int threads_;
  Output output_ = {};
};

}  // namespace foothill::cpu::sort
