import { Component, type ReactNode } from "react";
import { asFailure } from "../backend";
import type { Failure } from "../bindings";
import { FailureNote } from "./FailureNote";

/** A page that cannot be drawn costs that page, not the window. */
export class CrashGuard extends Component<{ children: ReactNode }, { failure: Failure | null }> {
  state: { failure: Failure | null } = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: asFailure(error) };
  }

  render() {
    if (!this.state.failure) return this.props.children;
    return (
      <div className="centred">
        <FailureNote failure={this.state.failure} retry={() => this.setState({ failure: null })} />
      </div>
    );
  }
}
