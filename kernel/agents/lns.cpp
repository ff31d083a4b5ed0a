#include "agents/lns.hpp"

namespace mazewalk {

Improver::Improver(const Crowd& crowd, SharedPlan& plan, Word seed, Watch& watch)
    : crowd_(crowd), plan_(plan), dice_{seed}, timetable_(crowd), walks_(plan.copy()), delays_(walks_.size()) {
    for (Agent agent = 0; agent < crowd.size(); ++agent) {
        adopt(agent, walks_[agent]);
        watch.searched(4 * Index(walks_[agent]->size()));
    }
}

// Its old walk must be out of the timetable.
void Improver::adopt(Agent agent, std::shared_ptr<const Walk> walk) {
    timetable_.add(agent, *walk);
    total_delay_ -= std::exchange(delays_[agent], delay(agent, *walk));
    total_delay_ += delays_[agent];
    walks_[agent] = std::move(walk);
}

// Makes its copy equal to the shared plan, whose lock is held.
void Improver::catch_up() {
    std::vector<Agent> changed;
    for (Agent agent = 0; agent < crowd_.size(); ++agent) {
        if (walks_[agent] != plan_.walks_[agent]) timetable_.remove(*walks_[agent]), changed.push_back(agent);
    }
    for (Agent agent : changed) adopt(agent, plan_.walks_[agent]);
    version_ = plan_.version_;
}

// The later, the likelier.
Agent Improver::late_agent() {
    Agent agent = 0;
    for (Index roll = dice_.below(total_delay_); (roll -= delays_[agent]) >= 0;) ++agent;
    return agent;
}

// The more it has gained for its work, the likelier.
int Improver::pick_method() {
    constexpr int kCount = kChoices * kSizes;
    double sums[kCount], sum = 0;
    for (int at = 0; at < kCount; ++at) sums[at] = sum += (methods_[at].gain + 0.5) / methods_[at].work;
    return int(std::lower_bound(sums, sums + kCount - 1, sum * double(dice_.below(1 << 20)) / (1 << 20)) - sums);
}

void Improver::join(Agent agent, std::size_t size) {
    if (agent != kNone && group_.size() < size && !std::count(group_.begin(), group_.end(), agent))
        group_.push_back(agent);
}

// Those that it would meet if it left its walk at some time, and took a shortest way from there.
void Improver::join_blockers(Agent agent, std::size_t size) {
    const Walk& walk = *walks_[agent];
    auto time = Time(dice_.below(Index(walk.size())) * dice_.below(2));
    Spot spot = walk[time];
    for (Time left = crowd_.steps(agent, spot); left > 0 && group_.size() < size; --left) {
        Index count = 0;
        for (Spot next : crowd_.exits(spot)) {
            if (crowd_.steps(agent, next) < left && dice_.below(++count) == 0) spot = next;
        }
        const auto stay = timetable_.stay_from(spot, time++);
        if (stay->first <= time) join(stay->agent, size);
    }
    const auto last = timetable_.stays_at(spot).end() - 1;
    for (auto stay = last, first = timetable_.stay_from(spot, time); stay-- != first && group_.size() < size;)
        join(stay->agent, size);
}

// Those that are close by at some time of its walk.
void Improver::join_bystanders(Agent agent, std::size_t size) {
    const Walk& walk = *walks_[agent];
    const auto time = Time(dice_.below(Index(walk.size())));
    Spot spot = walk[time];
    for (std::size_t turn = 0; turn < 4 * size && crowd_.exits(spot).size() > 0; ++turn) {
        join(timetable_.stay_from(spot, std::max(time - Time(dice_.below(4)), 0))->agent, size);
        spot = crowd_.exits(spot).first[dice_.below(crowd_.exits(spot).size())];
    }
}

// Gives each of the group the walk that `plan(agent, deadline)` returns. If one is null, all stays as it was.
template <class Plan>
bool Improver::replan(Plan plan) {
    Walks old;
    Time slack = 0;
    for (Agent agent : group_) old.push_back(walks_[agent]), slack += delays_[agent], timetable_.remove(*old.back());
    std::size_t done = 0;
    for (; done < group_.size(); ++done) {
        const Agent agent = group_[done];
        auto walk = plan(agent, crowd_.steps(agent, crowd_.starts[agent]) + slack);
        if (!walk) break;
        adopt(agent, std::move(walk));
        slack -= delays_[agent];
    }
    if (done == group_.size()) return true;
    for (std::size_t at = 0; at < done; ++at) timetable_.remove(*walks_[group_[at]]);
    for (std::size_t at = 0; at < group_.size(); ++at) adopt(group_[at], old[at]);
    return false;
}

// If other threads have changed the plan meanwhile, the group's new walks must still fit it.
void Improver::publish() {
    const std::lock_guard held(plan_.lock_);
    if (version_ != plan_.version_) {
        Walks fresh;
        for (Agent agent : group_) fresh.push_back(walks_[agent]);
        catch_up();
        auto walk = fresh.begin();
        const auto if_it_fits = [&](Agent, Time deadline) {
            const auto& own = *walk++;
            return Time(own->size()) - 1 <= deadline && timetable_.allows(*own) ? own : nullptr;
        };
        if (!replan(if_it_fits)) return;
    }
    for (Agent agent : group_) plan_.walks_[agent] = walks_[agent];
    version_ = ++plan_.version_;
}

void Improver::run(double seconds, Watch& watch) {
    using Clock = std::chrono::steady_clock;
    for (const auto began = Clock::now(); std::chrono::duration<double>(Clock::now() - began).count() < seconds;) {
        if (const std::lock_guard held(plan_.lock_); version_ != plan_.version_) catch_up();
        if (total_delay_ == 0) return;
        const int number = pick_method(), choice = number / kSizes;
        const std::size_t size = std::size_t{1} << number % kSizes;
        group_ = {late_agent()};
        for (std::size_t turn = 0; turn < 2 * size && group_.size() < size; ++turn) {
            const Agent member = group_[dice_.below(2) * dice_.below(Index(group_.size()))];
            if (choice == kBlockers) join_blockers(member, size);
            if (choice == kBystanders) join_bystanders(member, size);
            if (choice == kAnyone) join(late_agent(), size);
        }
        for (std::size_t at = dice_.below(2); at < group_.size(); ++at)
            std::swap(group_[at], group_[at + dice_.below(Index(group_.size() - at))]);

        const Index work = watch.work(), delay = total_delay_;
        const bool is_no_worse = replan([&](Agent agent, Time deadline) {
            watch.searched(Index(walks_[agent]->size()) + 16);
            Walk walk = timetable_.quickest(agent, deadline, dice_, watch);
            return walk.empty() ? nullptr : std::make_shared<const Walk>(std::move(walk));
        });
        constexpr double kMemory = 0.99;
        Method& method = methods_[number];
        method = {kMemory * method.gain + double(delay - total_delay_),
                  kMemory * method.work + double(watch.work() - work)};
        if (is_no_worse) publish();
    }
}

}  // namespace mazewalk
