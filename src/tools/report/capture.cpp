// Unwinding takes longer than a small operator, and a program makes the same calls again and again. So each
// stack is remembered with the places of its return addresses, and recognised by finding them there again.
#include <unwind.h>

#include <algorithm>
#include <unordered_map>

#include "runtime/fork_safe_mutex.h"
#include "runtime/once.h"
#include "tools/report/call_stack.h"

namespace foothill::report {
namespace {

using Place = const uintptr_t*;

// Where the frame that spans [low, high) keeps its return address, or null if that is uncertain.
[[gnu::no_sanitize_address]] Place PlaceOf(uintptr_t address, Place low, Place high) {
  constexpr ptrdiff_t kMostWords = 1 << 14;
  if (high <= low || high - low > kMostWords) return nullptr;
#if defined(__x86_64__)
  return high[-1] == address ? high - 1 : nullptr;
#else
  Place found = nullptr;
  for (Place word = low; word < high; ++word) {
    if (*word != address) continue;
    if (found != nullptr) return nullptr;
    found = word;
  }
  return found;
#endif
}

struct Unwound {
  // Each match shows that the next frame is there to be read.
  bool IsCurrent() const {
    for (size_t i = 0; i < count; ++i) {
      if (*places[i] != stack.frames[i]) return false;
    }
    return true;
  }

  size_t count = 0;
  CallStack stack;
  std::array<Place, std::tuple_size_v<decltype(CallStack::frames)>> places = {};
};

// Leaves out the frame at `base`, and those that it has called.
Unwound Unwind(Place base) {
  struct Walk {
    Place base;
    Place low = base;
    Unwound unwound = {};
  } walk{base};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* any) {
        auto& [skipped, low, unwound] = *static_cast<Walk*>(any);
        const auto high = reinterpret_cast<Place>(_Unwind_GetCFA(frame));
        const uintptr_t address = _Unwind_GetIP(frame);
        if (unwound.count == 0 && high <= skipped) return _URC_NO_REASON;
        if (address == 0) return _URC_END_OF_STACK;
        unwound.stack.frames[unwound.count] = address;
        unwound.places[unwound.count] = PlaceOf(address, low, high);
        low = high;
        return ++unwound.count < unwound.places.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &walk);
  return walk.unwound;
}

class KnownStacks {
 public:
  bool Find(Place base, CallStack& stack) {
    const auto lock = mutex_.Lock();
    const auto alike = by_base_.find(base);
    if (alike == by_base_.end()) return false;
    const auto known = std::ranges::find_if(alike->second, &Unwound::IsCurrent);
    if (known != alike->second.end()) stack = known->stack;
    return known != alike->second.end();
  }

  void Add(Place base, const Unwound& unwound) {
    constexpr size_t kMostAlike = 64;
    constexpr size_t kMostStacks = 8192;
    if (unwound.count == 0 ||
        std::count(unwound.places.begin(), unwound.places.begin() + unwound.count, nullptr) > 0)
      return;
    const auto lock = mutex_.Lock();
    if (++added_ % kMostStacks == 0) by_base_.clear();
    std::vector<Unwound>& alike = by_base_[base];
    if (alike.size() == kMostAlike) alike.clear();
    alike.push_back(unwound);
  }

 private:
  std::unordered_map<Place, std::vector<Unwound>> by_base_;
  size_t added_ = 0;
  ForkSafeMutex mutex_;
};

}  // namespace

[[gnu::noinline]] CallStack CallStack::Capture() {
  const auto base = static_cast<Place>(__builtin_frame_address(0));
  if (CallStack known; Immortal<KnownStacks>().Find(base, known)) return known;
  const Unwound unwound = Unwind(base);
  try {
    Immortal<KnownStacks>().Add(base, unwound);
  } catch (const std::bad_alloc&) {
    // It will be unwound again.
  }
  return unwound.stack;
}

CallStack CallStack::CaptureAfresh() { return Unwind(nullptr).stack; }

}  // namespace foothill::report
