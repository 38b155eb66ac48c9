#pragma once

#include <deque>

#include "tools/check/call.h"
#include "tools/report/reporter.h"

namespace foothill::check {

// The parts of their seeds' sequences that the latest calls for exponential noise have drawn.
class NoiseHistory {
 public:
  struct Draw {
    uint64_t seed;
    uint64_t first_band;
    uint64_t bands;
    SharedCall call;
  };

  // Warns if it overlaps an earlier one. The very same start is how a program repeats a draw on purpose.
  void Add(const Draw& draw, report::Reporter& reporter) {
    constexpr size_t kMostDraws = 1024;
    const auto earlier = std::find_if(draws_.rbegin(), draws_.rend(), [&](const Draw& other) {
      return other.seed == draw.seed && other.first_band != draw.first_band &&
             (draw.first_band - other.first_band < other.bands ||
              other.first_band - draw.first_band < draw.bands);
    });
    if (earlier != draws_.rend()) {
      reporter.Report(
          {Severity::kWarning, "repeated noise",
           fmt::format("with one seed, the offsets {} to {} share numbers with an earlier call's {} to {}",
                       4 * draw.first_band, 4 * (draw.first_band + draw.bands), 4 * earlier->first_band,
                       4 * (earlier->first_band + earlier->bands)),
           draw.call.get(), "advance the offset by 4 * ceil(elements / 638976) for each call",
           earlier->call.get()});
    }
    if (draws_.size() == kMostDraws) draws_.pop_front();
    draws_.push_back(draw);
  }

 private:
  std::deque<Draw> draws_;
};

}  // namespace foothill::check
