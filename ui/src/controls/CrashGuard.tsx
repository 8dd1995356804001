import { Component, type ReactNode } from "react";
import { asFailure } from "../backend";
import type { Failure } from "../bindings";
import { FailureNote } from "./FailureNote";

/** A part that cannot be drawn costs that part, not the window. `className` lays out the note that replaces it. */
export class CrashGuard extends Component<{ className?: string; children: ReactNode }, { failure: Failure | null }> {
  state: { failure: Failure | null } = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: asFailure(error) };
  }

  render() {
    if (!this.state.failure) return this.props.children;
    return (
      <div className={this.props.className ?? "centred"}>
        <FailureNote failure={this.state.failure} retry={() => this.setState({ failure: null })} />
      </div>
    );
  }
}
