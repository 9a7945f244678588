/**
 * Small neural networks. A network is a function that applies {@link dev.kith.nn.Layers} to its input and to named
 * {@link dev.kith.nn.Weights}; a {@link dev.kith.nn.Tape} derives its gradients. Nothing depends on the number of threads.
 */
@NullMarked
package dev.kith.nn;

import org.jspecify.annotations.NullMarked;
