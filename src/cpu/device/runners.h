// The threads that serve queues. A queue has one only while it has work.
#pragma once

#include <functional>

namespace foothill::cpu {

// Has a thread start on the job at once, whatever other jobs are waiting for.
void StartRunner(std::function<void()> job);

}  // namespace foothill::cpu
