package io.sealgate.simulation.deployment;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.FinishCheckpointRequest;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.TakeCheckpointRequest;
import io.sealgate.simulation.faults.Hazards;
import io.sealgate.simulation.machine.Node;
import io.sealgate.simulation.model.Effect;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Carries one gateway's calls to the service, and loses or holds back some requests and replies.
 */
final class Network extends ManagedChannel {
  /** Most calls are of chores that find nothing to do. */
  private static final double IDLE_CALL_WEIGHT = 0.15;

  private static final Set<Class<?>> DECISIVE =
      Set.of(
          MoveRootRequest.class,
          ReadLeaseRequest.class,
          AttachRequest.class,
          TakeCheckpointRequest.class,
          FinishCheckpointRequest.class);

  private static final Answer RESET = new Answer(Status.UNAVAILABLE);

  private final Node node;
  private final World world;

  Network(Node node, World world) {
    this.node = node;
    this.world = world;
  }

  @Override
  public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
    return new Call<>(method, options);
  }

  private final class Call<Q, R> extends ClientCall<Q, R> {
    private final MethodDescriptor<Q, R> method;
    private final CallOptions options;
    private Listener<R> listener;
    private Q request;
    private Answer ending;
    private int wanted;
    private int passed;
    private boolean closed;

    Call(MethodDescriptor<Q, R> method, CallOptions options) {
      this.method = method;
      this.options = options;
    }

    @Override
    public void start(Listener<R> replies, Metadata headers) {
      listener = replies;
    }

    @Override
    public void request(int messages) {
      wanted += messages;
      passOn();
    }

    @Override
    public void sendMessage(Q message) {
      request = message;
    }

    @Override
    public void halfClose() {
      Hazards.Fate fate = world.hazards().fateOf(node, request, weight());
      switch (fate) {
        case REQUEST_LOST -> lose(Effect.REQUEST_LOST, RESET);
        case REQUEST_STALLED -> stall(Effect.REQUEST_DELIVERED_LATE, () -> deliver(fate));
        default -> soon(() -> deliver(fate));
      }
    }

    @Override
    public void cancel(String message, Throwable cause) {
      end(new Answer(Status.CANCELLED));
    }

    private void deliver(Hazards.Fate fate) {
      Answer answer = world.service().call(method, request);
      if (request instanceof CommitBatch batch && batch.getCommitsCount() > 0) {
        world.followWait();
      }
      world.calls().saw(node, request, answer, fate == Hazards.Fate.REQUEST_STALLED);
      world.hazards().mayStrike(node, weight());
      switch (fate) {
        case REPLY_LOST -> lose(Effect.REPLY_LOST, cutShort(answer));
        case REPLY_STALLED -> stall(Effect.REPLY_DELIVERED_LATE, () -> end(answer));
        default -> soon(() -> end(answer));
      }
    }

    /** A stream may break after some of its messages. */
    private Answer cutShort(Answer answer) {
      int arrived = world.dice().below(Math.max(1, answer.messages().size()));
      return new Answer(Status.UNAVAILABLE, answer.messages().subList(0, arrived));
    }

    private void lose(Effect effect, Answer instead) {
      world.chronicle().note(effect, this);
      soon(() -> end(instead));
    }

    /** The caller waits out its deadline or, if its connection breaks, tries again meanwhile. */
    private void stall(Effect effect, Runnable rest) {
      world.chronicle().note("  held back: " + this);
      world
          .hazards()
          .stall(() -> {
            world.chronicle().note(effect, this);
            rest.run();
          });
      if (world.dice().percent(40)) {
        soon(() -> end(RESET));
      } else {
        world.scheduler().after(deadline(), () -> end(new Answer(Status.DEADLINE_EXCEEDED)));
      }
    }

    /** gRPC counts it in real time, of which less than a second has gone. */
    private Duration deadline() {
      return Duration.ofSeconds(options.getDeadline().timeRemaining(TimeUnit.SECONDS) + 1);
    }

    private void soon(Runnable action) {
      world.scheduler().after(world.hazards().latency(), action);
    }

    private void end(Answer answer) {
      if (ending == null) {
        ending = answer;
        passOn();
      }
    }

    /** Hands the caller as many messages as it has asked for, and after the last the status. */
    @SuppressWarnings("unchecked") // The service's handler made the replies for this method.
    private void passOn() {
      if (ending == null || closed) {
        return;
      }
      Executor caller = Objects.requireNonNullElse(options.getExecutor(), Runnable::run);
      while (passed < Math.min(wanted, ending.messages().size())) {
        R message = (R) ending.messages().get(passed++);
        caller.execute(() -> listener.onMessage(message));
      }
      if (passed == ending.messages().size()) {
        closed = true;
        caller.execute(() -> listener.onClose(ending.status(), new Metadata()));
      }
    }

    private double weight() {
      boolean decisive =
          request instanceof CommitBatch batch
              ? batch.getCommitsCount() > 0
              : DECISIVE.contains(request.getClass());
      return decisive ? 1 : IDLE_CALL_WEIGHT;
    }

    @Override
    public String toString() {
      return node + " " + method.getBareMethodName();
    }
  }

  @Override
  public String authority() {
    return "simulated";
  }

  @Override
  public ManagedChannel shutdown() {
    throw new UnsupportedOperationException("a simulated gateway ends only by crashing");
  }

  @Override
  public ManagedChannel shutdownNow() {
    return shutdown();
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return false;
  }
}
