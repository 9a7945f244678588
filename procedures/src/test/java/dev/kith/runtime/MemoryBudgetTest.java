package dev.kith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.testing.Jobs;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(4096);
    private final MemoryBudget.Reservation first = budget.open();
    private final MemoryBudget.Reservation second = budget.open();

    @Test
    void aRefusalGivesTheFiguresAndTheFixAndChangesNothing() {
        first.resize(3072);
        second.resize(100);
        assertThatThrownBy(() -> second.resize(2048))
                .isInstanceOf(KithException.class)
                .hasMessageContainingAll("needs 2.0 KiB", "1.0 KiB of Kith's 4.0 KiB", "drop a graph");
        assertThatThrownBy(() -> second.resize(Long.MAX_VALUE)).hasMessageContaining("more heap");
        assertThat(second.bytes()).isEqualTo(100);
        assertThat(budget.available()).isEqualTo(924);
    }

    @Test
    void closingTwiceFreesOnce() {
        first.resize(4000);
        second.resize(96);
        first.close();
        first.close();
        assertThat(budget.available()).isEqualTo(4000);
    }

    @Test
    void takingOverWorksInAFullBudgetOrNotAtAll() {
        first.resize(4096);
        second.takeOver(first, 1000);
        assertThatThrownBy(() -> second.takeOver(first, 3097)).hasMessageStartingWith("Not enough memory");
        assertThat(List.of(first.bytes(), second.bytes(), budget.available())).containsExactly(3096L, 1000L, 0L);
    }

    @Test
    void racingReservationsLoseNoByte() {
        Jobs.perform(job -> job.forEachPart(100_000, (worker, part) -> {
            try (MemoryBudget.Reservation reservation = budget.open()) {
                reservation.resize(part % 2048);
            }
        }));
        assertThat(budget.available()).isEqualTo(4096);
    }
}
