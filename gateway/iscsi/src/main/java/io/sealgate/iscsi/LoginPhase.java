package io.sealgate.iscsi;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.Future;
import io.sealgate.iscsi.Targets.Target;
import io.sealgate.iscsi.login.Login;
import io.sealgate.iscsi.login.LoginException;
import io.sealgate.iscsi.login.LoginStatus;
import io.sealgate.iscsi.login.Parameters;
import io.sealgate.iscsi.pdu.LoginRequest;
import io.sealgate.iscsi.pdu.MalformedPduException;
import io.sealgate.iscsi.pdu.Opcode;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.PduDecoder;
import io.sealgate.iscsi.pdu.Response;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles a connection until it has logged in, and then gives way to a full feature phase. */
final class LoginPhase extends SimpleChannelInboundHandler<Pdu> {
  private static final Logger LOG = LoggerFactory.getLogger(LoginPhase.class);

  private final Portal portal;
  private final SocketChannel channel;
  private final PduDecoder decoder;
  private final Link link;
  private final CommandWindow window;
  private final Outbox outbox;
  private final Login<Target> login;
  private final Future<?> deadline;
  private @Nullable LoginRequest lastRequest;
  private boolean answering;

  LoginPhase(Portal portal, SocketChannel channel, PduDecoder decoder) {
    this.portal = portal;
    this.channel = channel;
    this.decoder = decoder;
    link = new Link(channel);
    window = new CommandWindow(portal.parking());
    outbox = new Outbox(channel, link, window);
    login = new Login<>(portal.lookups(), portal::firstBurstBytes);
    deadline =
        link.schedule(portal.limits().loginTimeout(), () -> link.drop("the login took too long"));
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    link.onClose(() -> {
      deadline.cancel(false);
      portal.lobby().leave(link);
    });
    portal.lobby().enter(link);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Pdu pdu) {
    if (!outbox.isOpen()) {
      return;
    }
    if (answering) {
      link.drop("a request came before the last was answered");
    } else if (pdu.opcode() == Opcode.LOGIN) {
      LoginRequest request = LoginRequest.of(pdu);
      byte[] text = ByteBufUtil.getBytes(pdu.content());
      lastRequest = request;
      answering = true;
      window.startAt(pdu.cmdSn());
      link.after(
          portal.lookups().submit(link, () -> login.next(request, text)),
          step -> answer(request, step),
          failure -> refuse(request, failure));
    } else if (lastRequest == null) {
      link.drop("the first PDU is not a login");
    } else {
      refuse(
          lastRequest,
          new LoginException(LoginStatus.INVALID_DURING_LOGIN, "a command came during the login"));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    link.fail(cause);
  }

  private void answer(LoginRequest request, Login.Step<Target> step) {
    if (!outbox.isOpen()) {
      return;
    }
    if (step.result().isEmpty()) {
      answering = false;
      outbox.send(step.response(request.tsih()));
      return;
    }
    Login.Result<Target> result = step.result().get();
    if (result.discovery()) {
      beginDiscovery(step, result);
      return;
    }
    try {
      Target target = result.target().orElseThrow();
      Session session = portal.sessions().begin(target, result.initiatorPort(), request, link);
      link.onClose(session::release);
      link.after(
          session.attached(),
          attachment -> beginSession(step, result.parameters(), session, attachment),
          failure -> refuse(request, failure));
    } catch (LoginException e) {
      refuse(request, e);
    }
  }

  private void beginDiscovery(Login.Step<Target> step, Login.Result<Target> result) {
    Connection connection = connection(result.parameters());
    handOver(
        step.response(portal.sessions().nextTsih()),
        connection,
        new DiscoveryPhase(connection, result.target()));
  }

  private void beginSession(
      Login.Step<Target> step,
      Parameters parameters,
      Session session,
      Session.Attachment attachment) {
    if (!outbox.isOpen()) {
      return;
    }
    portal.lobby().leave(link);
    outbox.askBeforeEachPdu(attachment.admission()::mayReply);
    Connection connection = connection(parameters);
    handOver(
        step.response(session.tsih()),
        connection,
        new NormalPhase(connection, session, attachment));
    LOG.info("iSCSI session of {} began, from {}", session, link);
  }

  private Connection connection(Parameters parameters) {
    return new Connection(portal, link, channel.alloc(), window, outbox, parameters);
  }

  private void handOver(Response last, Connection connection, ChannelHandler next) {
    Parameters parameters = connection.parameters();
    try {
      decoder.configure(parameters.digests(), parameters.receiveSegmentBytes());
    } catch (MalformedPduException e) {
      link.fail(e);
      return;
    }
    deadline.cancel(false);
    outbox.send(last);
    outbox.useDigests(parameters.digests());
    channel.pipeline().replace(this, null, next);
  }

  private void refuse(LoginRequest request, Throwable failure) {
    LoginStatus status = LoginStatus.TARGET_ERROR;
    byte[] text = {};
    if (failure instanceof LoginException refusal) {
      status = refusal.status();
      text = refusal.text();
      LOG.info(
          "{} the iSCSI login from {}: {}",
          status == LoginStatus.MOVED_TEMPORARILY ? "Redirected" : "Refused",
          link,
          refusal.getMessage());
    } else {
      LOG.error("The iSCSI login from {} failed", link, failure);
    }
    outbox.sendAndClose(Response.loginFailure(request, status.code(), text));
  }
}
