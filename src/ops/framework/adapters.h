// Each of these makes a planner out of another.
#pragma once

#include "ops/framework/arguments.h"

namespace foothill {

// The first argument is the output too.
constexpr auto InPlace(auto planner) {
  return [=](PlanBuilder& plan, const Tensor& self, const auto&... rest) {
    planner(plan, plan.Before(self), rest..., self);
  };
}

// The first two arguments change places.
constexpr auto Reversed(auto planner) {
  return [=](PlanBuilder& plan, const auto& first, const auto& second, const auto&... rest) {
    planner(plan, second, first, rest...);
  };
}

namespace lists {

template <class Member>
const Member& MemberOf(const List<Member>& list, int index) {
  return list.members[index];
}
const auto& MemberOf(const auto& argument, int /*index*/) { return argument; }

template <class Member>
void RequireSameLength(const List<Member>& list, const TensorList& first) {
  Require(list.size() == first.size(), "{} has {} members, but {} has {}; expected the same", list.name,
          list.size(), first.name, first.size());
}
void RequireSameLength(const auto& /*argument*/, const TensorList& /*first*/) {}

}  // namespace lists

// Once for each place in the lists, which have one length. Other arguments serve every place.
constexpr auto OverLists(auto planner) {
  return [=](PlanBuilder& plan, const TensorList& first, const auto&... rest) {
    (lists::RequireSameLength(rest, first), ...);
    for (int index = 0; index < first.size(); ++index) {
      const PlanBuilder::Scope scope(plan);
      planner(plan, first.members[index], lists::MemberOf(rest, index)...);
    }
  };
}

}  // namespace foothill
