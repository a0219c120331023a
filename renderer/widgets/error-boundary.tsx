import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "./buttons.tsx";
import { EmptyState } from "./empty-state.tsx";

interface State {
  readonly message?: string;
}

/** Keeps a fault in one panel from blanking the window. */
export class ErrorBoundary extends Component<{ readonly children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { message: error instanceof Error ? error.message : String(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ message: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This panel could not be shown" actions={retry}>
        The fault is in tdscope, not in your files: {this.state.message}
      </EmptyState>
    );
  }
}
