package dev.kith.nn;

import static dev.kith.nn.Layers.add;
import static dev.kith.nn.Layers.multiply;
import static dev.kith.nn.Layers.sigmoid;
import static dev.kith.nn.Layers.tanh;

import dev.kith.linalg.Dense;

/** Long short-term memory (Hochreiter, Schmidhuber 1997) with a forget gate, on a row for each sequence. */
public record Lstm(String name, int width, Weights weights) {
    /** What it shows, and what it remembers. */
    public record State(Tensor hidden, Tensor cell) {}

    /** The state before any input. */
    public State start(int sequences, Tape tape) {
        Tensor zeros = Tensor.constant(Dense.zeros(sequences, width, tape.job()));
        return new State(zeros, zeros);
    }

    /** Gates have no bias, as one-hot input needs none. */
    public State step(Signal input, State state, Tape tape) {
        Tensor kept = multiply(sigmoid(gate("Forget", input, state, tape), tape), state.cell, tape);
        Tensor added = multiply(
                sigmoid(gate("Input", input, state, tape), tape), tanh(gate("Cell", input, state, tape), tape), tape);
        Tensor cell = add(kept, added, tape);
        return new State(multiply(sigmoid(gate("Output", input, state, tape), tape), tanh(cell, tape), tape), cell);
    }

    private Tensor gate(String gate, Signal input, State state, Tape tape) {
        return add(
                input.times(weights.matrix(name + gate, input.width(), width), tape),
                state.hidden.times(weights.matrix(name + gate + "Recurrent", width, width), tape),
                tape);
    }
}
