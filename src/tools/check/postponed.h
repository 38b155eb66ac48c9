// A stream that waits for an event before its record cannot be ordered against other streams until that
// record is made. What the checker has to do for such a stream is put off until then.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "tools/check/order.h"

namespace foothill::check {

class Postponed {
 public:
  // Runs the step after the stream's earlier ones, once `needed`, if it is given, is known.
  void InTurn(uint64_t stream, std::function<void()> step, std::shared_ptr<const Progress> needed = nullptr);

  // The stream's progress after the steps so far. It is known once they have run.
  std::shared_ptr<Progress> ProgressOf(uint64_t stream, const HappensBefore& order);

  // `later` becomes what `actual` is or will be. With null, it includes nothing.
  void Settle(const std::shared_ptr<Progress>& later, const std::shared_ptr<Progress>& actual);

  void Clear() { by_stream_.clear(); }

 private:
  struct Step {
    std::function<void()> run;
    std::shared_ptr<const Progress> needed;
    std::shared_ptr<Progress> gives = nullptr;
  };

  std::map<uint64_t, std::list<Step>> by_stream_;
  uint64_t unused_stream_ = UINT64_MAX;
};

}  // namespace foothill::check
