"""A script that lets a test cut and mend one page's connection."""

# A line that can be deaf, as a dead one is before anyone notices, lose what the table answers, or be cut.
LINE = """{
  const Real = WebSocket;
  let socket, down = false;
  window.line = {
    deaf: false,
    losesAnswers: false,
    cut() { down = true; socket.close(); },
    mend() { down = line.deaf = line.losesAnswers = false; dispatchEvent(new Event("online")); },
  };
  window.WebSocket = class extends Real {
    constructor(url) {
      super(url);
      socket = this;
      this.addEventListener("open", () => down && this.close());
      this.addEventListener("message", (event) => {
        if (line.losesAnswers && JSON.parse(event.data).type !== "ping") event.stopImmediatePropagation();
      });
    }
    send(data) {
      if (!down && (!line.deaf || data.includes("pong"))) super.send(data);
    }
  };
}"""
